// The form for premises and a hypothesis.

import { address, remember } from "../address.js";
import { get, post } from "../api.js";
import { el } from "../dom.js";
import { field, heading, select, slot } from "../widgets.js";
import { announce, explain } from "./answer.js";

const ENGINES = [
  ["logic", "Logic: proof alone"],
  ["grounded", "Grounded: proof, then photos"],
  ["hybrid", "Hybrid: proof, then a neural model"],
  ["ccg2lambda", "ccg2lambda, if installed"],
];
const EXAMPLES = {
  Quantifiers: {
    p: ["All women ordered coffee or tea.", "Some woman did not order coffee."],
    h: "Some woman ordered tea.",
  },
  "Word knowledge": { p: "A poodle is sleeping.", h: "A dog is sleeping." },
  Negation: { p: "Nobody is playing a guitar.", h: "A man is playing a guitar." },
  "A fake gun": { p: "John has a fake gun.", h: "John has a gun." },
};
const WITH_PHOTOS = {
  p: "Some men walk in the tall and green grass.",
  h: "Some people walk in the field.",
  engine: "grounded",
};

function examples(hasPools) {
  const offered = Object.entries({ ...EXAMPLES, ...(hasPools && { Photos: WITH_PHOTOS }) });
  const link = ([name, query]) => el("a.chip", { href: address(["entailment"], query) }, name);
  return el("div.row.examples", el("span.muted", "Try"), offered.map(link));
}

export async function entailmentView({ query, signal }) {
  // The logic engine needs no pools, so a server that cannot list them is still of use.
  const offer = await get(["pools"], {}, signal).catch(() => ({ pools: [] }));
  const names = offer.pools.map(({ name }) => name);
  const premises = el("textarea.prose", { required: true, rows: 2 }, query.getAll("p").join("\n"));
  const hypothesis = el("input.prose", {
    required: true,
    value: query.get("h"),
    autocomplete: "off",
  });
  const engine = select(ENGINES, query.get("engine"));
  const pool = select(names, query.get("pool") ?? offer.default);
  const noPool = el("option", { value: "" }, "None");
  const poolField = field("Photo pool", pool);
  const spoken = el("p.unseen", { role: "status" });
  const result = slot(signal);

  function fitPool() {
    poolField.hidden = !names.length || !["grounded", "hybrid"].includes(engine.value);
    if (engine.value === "hybrid") pool.append(noPool);
    else noPool.remove();
  }

  function question() {
    const p = premises.value.split("\n").filter((line) => line.trim());
    return {
      p,
      h: hypothesis.value,
      engine: engine.value,
      pool: poolField.hidden ? "" : pool.value,
    };
  }

  function decide() {
    const { p, h, engine, pool } = question();
    const body = { premises: p, hypothesis: h, engine, pool: pool || null };
    result.load("Deciding", async (signal) => {
      const answer = await post(["entailment"], body, signal);
      spoken.textContent = announce(answer);
      return explain(answer);
    });
  }

  function onsubmit(event) {
    event.preventDefault();
    remember(["entailment"], question());
    decide();
  }

  const form = el(
    "form.card.question",
    { onsubmit },
    el("div.pair", field("Premises, one a line", premises), field("Hypothesis", hypothesis)),
    el(
      "div.row.end",
      el("button.primary", "Decide"),
      field("Engine", engine),
      poolField,
      examples(names.length > 0),
    ),
  );
  premises.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  engine.addEventListener("change", fitPool);
  fitPool();
  if (hypothesis.value) decide();
  return [
    heading("Entailment", "Does one sentence follow from others, and why?"),
    form,
    spoken,
    result.element,
  ];
}
