// What a classifier went by: the phrases' photos, and the features that counted.

import { el } from "../dom.js";
import { capital, decimal, quoted } from "../format.js";
import { comparison } from "../phrases/comparison.js";
import { card, empty, scroller, table } from "../widgets.js";

const FEATURES_SHOWN = 8;

function phrasePairs({ photos, phrase_pairs: pairs, same_phrases: same = [], unpaired = [] }) {
  const both = (...phrases) => [...new Set(phrases)].map(quoted).join(" and ");
  const inWords = (pair) => el("p", both(pair.premise.phrase, pair.hypothesis.phrase));
  const listed = (what, texts) =>
    texts.length > 0 && el("p.muted", `${what}: ${texts.join("; ")}.`);
  return card(
    "Phrase pairs",
    pairs.length ? pairs.map(photos ? comparison : inWords) : empty("No phrases were compared."),
    listed("New in the hypothesis, and paired with nothing", unpaired.map(quoted)),
    listed(
      "Paired, but not compared",
      same.map((pair) => both(...pair)),
    ),
    !photos && el("p.muted", "No pool was chosen, so no photos were compared."),
  );
}

function features({ features: all, baseline, runner_up: runnerUp, classifier }, label) {
  const largest = Math.max(...all.map(({ weight }) => Math.abs(weight))) || 1;
  const row = ({ name, value, weight }) => [
    capital(name),
    value,
    weight,
    el("span.pull", {
      "--share": Math.abs(weight) / largest,
      "data-label": weight > 0 ? label : runnerUp,
      "data-against": weight < 0,
    }),
  ];
  const direction = () => el("span.ends", el("span", `← ${runnerUp}`), el("span", `${label} →`));
  const listed = (some) =>
    scroller("Features", table(["Feature", "Value", "Weight", direction()], some.map(row)));
  const rest = all.slice(FEATURES_SHOWN);
  const total = (some) => some.reduce((sum, { weight }) => sum + weight, 0);
  const restWeight = decimal(total(rest));
  return card(
    "Features that counted",
    listed(all.slice(0, FEATURES_SHOWN)),
    rest.length > 0 &&
      el("details", el("summary", `${rest.length} more, together ${restWeight}`), listed(rest)),
    el(
      "p.muted",
      `A weight is log-odds for ${label} against ${runnerUp}, in the classifier “${classifier}”. `,
      `From its baseline of ${decimal(baseline)}, they add up to ${decimal(baseline + total(all))}.`,
    ),
  );
}

export const evidence = (found, label) => [
  found.phrase_pairs && phrasePairs(found),
  found.features?.length > 0 && features(found, label),
];
