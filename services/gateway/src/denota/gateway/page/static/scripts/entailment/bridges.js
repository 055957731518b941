// The doubtful steps of a proof: what each says, what judged it, and where it is in the sentences.

import { el, saveFile } from "../dom.js";
import { chance, quoted } from "../format.js";
import { comparison } from "../phrases/comparison.js";
import { action, bar, card, checkbox } from "../widgets.js";
import { formula } from "./formula.js";

const AXIOM_FILE = "bridges.txt";

function step(bridge, number, acceptance) {
  const { premise, relation, hypothesis, probability, context, photos } = bridge;
  const phrase = (text) => el("span.text", quoted(text));
  return el(
    "article.bridge",
    el(
      "div.row",
      el("span.tag", `Bridge ${number}`),
      el("h3", phrase(premise), ` ${relation} `, phrase(hypothesis)),
      el("span.row.push", bar(probability), el("span.number", chance(probability)), acceptance),
    ),
    el("p", formula(bridge.formula)),
    context &&
      el("p.muted", `A neural model judged it as ${context.map(quoted).join(" against ")}`),
    photos && comparison(photos),
  );
}

export function bridgeCard(bridges) {
  const boxes = bridges.map(() => checkbox("Accept", { checked: true }));
  const outlet = el("div");
  const save = action("Save as axioms", outlet, async () => {
    const accepted = bridges.filter((_, place) => boxes[place][0].checked);
    if (!accepted.length) throw new Error("Accept at least one bridge first.");
    saveFile(AXIOM_FILE, accepted.map((bridge) => bridge.entry).join("\n"));
  });
  return card(
    ["Bridges", save],
    outlet,
    bridges.map((bridge, place) => step(bridge, place + 1, boxes[place][1])),
    el(
      "p.muted",
      "Each was judged on its own, and the rest is proved. Name the saved file in ",
      el("code", "DENOTA_AXIOMS"),
      ", and the logic engine takes the accepted ones as true.",
    ),
  );
}

/** The numbers of the bridges that hold a word. `sentence` counts the premises, then the hypothesis. */
export function bridgesAt(bridges, sentence, word) {
  const holds = (span) => span && span[0] === sentence && span[1] <= word && word < span[2];
  return bridges.flatMap((bridge, place) =>
    holds(bridge.premise_span) || holds(bridge.hypothesis_span) ? [place + 1] : [],
  );
}
