// An answer: the verdict, how it was reached, and how each sentence was read.

import { el } from "../dom.js";
import { card, checkbox, empty, scroller, table } from "../widgets.js";
import { bridgeCard, bridgesAt } from "./bridges.js";
import { derivation } from "./derivation.js";
import { evidence } from "./evidence.js";
import { formula } from "./formula.js";
import { verdict } from "./verdict.js";

const REASONS = {
  absent: "Not in the premises",
  arguments: "Said of something else",
  scope: "Said only of some, or as one of several alternatives",
  polarity: "Affirmed on one side, and denied or a condition on the other",
};

function axioms(used) {
  const source = (axiom) => [axiom.source, axiom.relation].filter(Boolean).join(", ");
  const rows = used.map((axiom) => [formula(axiom.formula), source(axiom)]);
  return card("Axioms used", table(["Axiom", "Source"], rows));
}

function unmatched(parts) {
  const rows = parts.map((part) => [formula(part.formula), REASONS[part.reason]]);
  return card("Left unproved", table(["Part of the hypothesis", "Why"], rows));
}

function sentence(title, read, bridged) {
  const drawn = read.derivation && derivation(read.derivation, bridged);
  return el(
    "article.sentence",
    el("h3", el("span.tag", title), el("span.text", read.text)),
    read.formula && el("p.reading", formula(read.formula)),
    drawn
      ? scroller(`Derivation of: ${read.text}`, el("div.derivation", drawn))
      : empty(read.formula ? "This engine gave no derivation." : "This sentence has no parse."),
  );
}

function derivations({ premises, hypothesis, bridges = [] }) {
  const [, toggle] = checkbox("A formula at each node", { class: "formulas", checked: true });
  const bridged = (place) => (word) => bridgesAt(bridges, place, word);
  const title = (place) => (premises.length > 1 ? `Premise ${place + 1}` : "Premise");
  return card(
    ["Derivations", toggle],
    premises.map((premise, place) => sentence(title(place), premise, bridged(place))),
    sentence("Hypothesis", hypothesis, bridged(premises.length)),
  );
}

export function explain(answer) {
  return [
    verdict(answer),
    answer.bridges?.length > 0 && bridgeCard(answer.bridges),
    answer.axioms.length > 0 && axioms(answer.axioms),
    answer.evidence && evidence(answer.evidence, answer.label),
    answer.unmatched.length > 0 && unmatched(answer.unmatched),
    derivations(answer),
  ];
}
