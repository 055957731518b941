// The label, and how far to trust it: a proof, a proof with bridges and a guess each look different.

import { el } from "../dom.js";
import { capital, chance } from "../format.js";
import { bar, prose } from "../widgets.js";

const MARKS = { entailment: "✓", contradiction: "✕", neutral: "?" };
const PROVED = {
  entailment: "The hypothesis follows from the premises",
  contradiction: "The negation of the hypothesis follows from the premises",
};

const undecided = (way, sentence) => () => ({ title: "Undecided", way, sentence });

// For each way of deciding: a few words for it, a sentence, and any title or mark of its own.
const WAYS = {
  proof: ({ label }) => ({ way: "by proof", sentence: `${PROVED[label]}.` }),
  bridges: ({ label, bridges }) => ({
    way: "by bridges",
    sentence: `${PROVED[label]} if you accept the bridge${bridges.length > 1 ? "s" : ""} below.`,
    mark: "if",
  }),
  classifier: ({ label, probabilities }) => ({
    title: `Guess: ${label}`,
    way: "by classifier",
    sentence: "Nothing was proved, so a classifier weighed the evidence. It may be wrong.",
    mark: chance(probabilities[label]),
  }),
  no_proof: () => ({
    way: "no proof",
    sentence: "Neither the hypothesis nor its negation could be proved.",
  }),
  timeout: undecided("timed out", "The prover ran out of time, so a proof may still exist."),
  no_parse: undecided("no parse", "A sentence could not be read, so nothing was proved."),
  inconsistent_premises: undecided("inconsistent premises", "The premises contradict each other."),
};

const describe = (answer) => ({
  title: capital(answer.label),
  mark: MARKS[answer.label],
  ...WAYS[answer.decided_by](answer),
});

export function announce(answer) {
  const { title, way } = describe(answer);
  return `${title}, ${way}`;
}

export function verdict(answer) {
  const { title, mark, way, sentence } = describe(answer);
  const odds = Object.entries(answer.probabilities ?? {}).map(([name, share]) => [
    el("dt", capital(name)),
    el("dd", { "data-label": name }, bar(share), el("span.number", chance(share))),
  ]);
  return el(
    "section.card.verdict",
    { "data-label": answer.label, "data-way": answer.decided_by, "aria-label": "Verdict" },
    el("span.mark", { "aria-hidden": "true" }, mark),
    el(
      "div",
      el(
        "div.row",
        el("h2", title),
        el("span.tag", way),
        el("span.tag", `${answer.engine} engine`),
      ),
      el("p", sentence),
      answer.notes.map((note) => el("p.muted", prose(note))),
    ),
    odds.length > 0 && el("dl.odds", odds),
  );
}
