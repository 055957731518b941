// The form for premises and a hypothesis.

import { address, remember } from "../address.js";
import { get, post } from "../api.js";
import { el, fill } from "../dom.js";
import { field, heading, select, slot } from "../widgets.js";
import { explain } from "./answer.js";
import { announce } from "./verdict.js";

const ENGINES = [
  ["logic", "Logic: proof alone"],
  ["grounded", "Grounded: proof, then photos"],
  ["hybrid", "Hybrid: proof, then a neural model"],
  ["ccg2lambda", "ccg2lambda, if installed"],
];
const CLASSIFIERS = [
  ["", "Ordinary English"],
  ["sick", "SICK's conventions"],
];
const EXAMPLES = {
  Quantifiers: {
    p: ["All women ordered coffee or tea.", "Some woman did not order coffee."],
    h: "Some woman ordered tea.",
  },
  "Word knowledge": { p: "A poodle is sleeping.", h: "A dog is sleeping." },
  Negation: { p: "Nobody is playing a guitar.", h: "A man is playing a guitar." },
  "A fake gun": { p: "John has a fake gun.", h: "John has a gun." },
  Bridges: {
    p: "A man is sitting.",
    h: "A man is running.",
    engine: "hybrid",
  },
};
const CHOICES = { classifier: "Reading", pool: "Photo pool" };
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
  const asked = (name, of) => (engine.value === of ? query.get(name) : null);
  // The choices that each engine has, by their names in the request.
  const choices = new Map([
    ["grounded", { pool: select(names, asked("pool", "grounded") ?? offer.default) }],
    [
      "hybrid",
      {
        classifier: select(CLASSIFIERS, asked("classifier", "hybrid")),
        pool: select([["", "None"], ...names], asked("pool", "hybrid")),
      },
    ],
  ]);
  const offered = () => Object.entries(choices.get(engine.value) ?? {});
  const choiceFields = el("div.row.end");
  const spoken = el("p.unseen", { role: "status" });
  const result = slot(signal);

  function fitEngine() {
    const shown = ([name, control]) => control.length > 0 && field(CHOICES[name], control);
    fill(choiceFields, offered().map(shown));
  }

  function question() {
    const p = premises.value.split("\n").filter((line) => line.trim());
    const chosen = offered().flatMap(([name, { value }]) => (value ? [[name, value]] : []));
    return { p, h: hypothesis.value, engine: engine.value, ...Object.fromEntries(chosen) };
  }

  function decide() {
    const { p, h, ...chosen } = question();
    const body = { premises: p, hypothesis: h, ...chosen };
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
      choiceFields,
      examples(names.length > 0),
    ),
  );
  premises.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  engine.addEventListener("change", fitEngine);
  fitEngine();
  if (hypothesis.value) decide();
  return [
    heading("Entailment", "Does one sentence follow from others, and why?"),
    form,
    spoken,
    result.element,
  ];
}
