// An answer: the verdict, how it was reached, and how each sentence was read.

import { el } from "../dom.js";
import { capital, percent } from "../format.js";
import { bar, card, empty, prose, scroller, table } from "../widgets.js";
import { derivation } from "./derivation.js";
import { evidence } from "./evidence.js";
import { formula } from "./formula.js";

const MARKS = { entailment: "✓", contradiction: "✕", neutral: "?" };
// For each way of deciding: a word for it, a sentence, and a title if there is no real verdict.
const WAYS = {
  proof: ["by proof", "The hypothesis follows from the premises."],
  classifier: ["by classifier", "Logic left this open, so a classifier weighed the evidence."],
  no_proof: ["no proof", "Neither the hypothesis nor its negation could be proved."],
  timeout: ["timed out", "The prover ran out of time, so a proof may still exist.", "Undecided"],
  no_parse: ["no parse", "A sentence could not be read, so nothing was proved.", "Undecided"],
  inconsistent_premises: [
    "inconsistent premises",
    "The premises contradict each other.",
    "Undecided",
  ],
};
const REFUTED = "The negation of the hypothesis follows from the premises.";
const REASONS = {
  absent: "Not in the premises",
  arguments: "Said of something else",
  polarity: "Affirmed on one side, and denied or a condition on the other",
};

export const announce = (answer) => `${answer.label}, ${WAYS[answer.decided_by][0]}`;

function verdict(answer) {
  const [way, sentence, title = capital(answer.label)] = WAYS[answer.decided_by];
  const refuted = answer.decided_by === "proof" && answer.label === "contradiction";
  const odds = Object.entries(answer.probabilities ?? {}).map(([name, share]) => [
    el("dt", capital(name)),
    el("dd", { "data-label": name }, bar(share), el("span.number", percent(share))),
  ]);
  return el(
    "section.card.verdict",
    { "data-label": answer.label, "aria-label": "Verdict" },
    el("span.mark", { "aria-hidden": "true" }, MARKS[answer.label]),
    el(
      "div",
      el(
        "div.row",
        el("h2", title),
        el("span.tag", way),
        el("span.tag", `${answer.engine} engine`),
      ),
      el("p", refuted ? REFUTED : sentence),
      answer.notes.map((note) => el("p.muted", prose(note))),
    ),
    odds.length > 0 && el("dl.odds", odds),
  );
}

function axioms(used) {
  const source = (axiom) => [axiom.source, axiom.relation].filter(Boolean).join(", ");
  const rows = used.map((axiom) => [formula(axiom.formula), source(axiom)]);
  return card("Axioms used", table(["Axiom", "Source"], rows));
}

function unmatched(parts) {
  const rows = parts.map((part) => [formula(part.formula), REASONS[part.reason]]);
  return card("Left unproved", table(["Part of the hypothesis", "Why"], rows));
}

function sentence(title, read) {
  return el(
    "article.sentence",
    el("h3", el("span.tag", title), el("span.text", read.text)),
    read.formula && el("p.reading", formula(read.formula)),
    read.derivation
      ? scroller(`Derivation of: ${read.text}`, el("div.derivation", derivation(read.derivation)))
      : empty(read.formula ? "This engine gave no derivation." : "This sentence has no parse."),
  );
}

function derivations({ premises, hypothesis }) {
  const toggle = el("input.formulas", { type: "checkbox", checked: true });
  const title = (place) => (premises.length > 1 ? `Premise ${place + 1}` : "Premise");
  return card(
    ["Derivations", el("label.check", toggle, "A formula at each node")],
    premises.map((premise, place) => sentence(title(place), premise)),
    sentence("Hypothesis", hypothesis),
  );
}

export function explain(answer) {
  return [
    verdict(answer),
    answer.axioms.length > 0 && axioms(answer.axioms),
    answer.evidence && evidence(answer.evidence, answer.label),
    answer.unmatched.length > 0 && unmatched(answer.unmatched),
    derivations(answer),
  ];
}
