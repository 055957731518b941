// An analysis's tables, with a drawing of each interval and a key to the columns.

import { el } from "../dom.js";
import { decimal, label, whole } from "../format.js";
import { card, facts, scroller, table } from "../widgets.js";

const ROWS_SHOWN = 200;
const METHODS = {
  spearman: "Spearman's correlation",
  pearson: "Pearson's correlation",
  kendall: "Kendall's tau-a",
  cka: "Linear CKA",
};

// A statistic's letter keeps its case, as in "p adjusted".
const titleOf = (column) => (/^.(_|$)/.test(column) ? column.replaceAll("_", " ") : label(column));

/** For rows with a correlation and its interval: a drawing of each, on one scale. */
function intervals(rows) {
  const ends = rows.flatMap(({ r, low, high }) => [r, low ?? r, high ?? r]);
  const [from, to] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const at = (value) => (value - from) / (to - from || 1);
  const draw = ({ r, low, high }) =>
    el(
      "span.interval",
      { "--zero": at(0), "--low": at(low ?? r), "--high": at(high ?? r), "--r": at(r) },
      el("i"),
    );
  return [el("span.ends", el("span", decimal(from, 2)), el("span", decimal(to, 2))), draw];
}

/** What the main table's columns mean, for those that it has. */
function key(columns, { options = {}, inference = "items" }) {
  const over = { items: "items", subjects: "subjects", both: "subjects and items" }[inference];
  const estimate = columns.includes("attribute_r") ? "Attribute r" : "r";
  const level = `${+(100 * (options.confidence ?? 0.95)).toFixed(1)}%`;
  const meanings = {
    n: "The number of items, or of judged pairs, that were used.",
    r: columns.includes("set")
      ? "The rank correlation of the vectors' cosines with people's judgements."
      : `${METHODS[options.method] ?? "The correlation"} between the space's distances and ` +
        "the target's, over pairs of items. Chance is 0.",
    over: "What was treated as a sample: the items, the subjects, or both.",
    attribute_r: "The correlation of held-out predictions with each column, averaged. Chance is 0.",
    word_r: "The correlation of each held-out item's predicted row with its true one, averaged.",
    two_vs_two: "How often two held-out items are matched to the right rows. Chance is 0.5.",
    low: `The ends of the ${level} interval of ${estimate}, over ${over}.`,
    p: "The chance of so high a score if there were no relation.",
    p_adjusted: "p, corrected for the number of tests.",
  };
  const entry = (column) =>
    el(
      "div",
      el("dt", column === "low" ? "Low, High" : titleOf(column)),
      el("dd", meanings[column]),
    );
  return el("dl.key.muted", columns.filter((column) => column in meanings).map(entry));
}

export function resultTable(name, all, result) {
  const rows = all.slice(0, ROWS_SHOWN);
  const columns = Object.keys(rows[0]).filter((column) => rows.some((row) => row[column] !== null));
  const [scale, draw] = rows.every((row) => Number.isFinite(row.r) && "low" in row)
    ? intervals(rows)
    : [];
  const cell = (value) =>
    value?.constructor === Object
      ? facts(value)
      : typeof value === "number"
        ? value
        : String(value ?? "");
  const cells = (row) => [
    ...columns.map((column) => cell(row[column])),
    ...(draw ? [draw(row)] : []),
  ];
  const titles = [...columns.map(titleOf), ...(draw ? [scale] : [])];
  const content = [
    scroller(label(name), table(titles, rows.map(cells))),
    all.length > rows.length &&
      el("p.muted", `The first ${rows.length} rows. ${name}.csv has them all.`),
  ];
  if (name === "results") return card("Results", content, key(columns, result));
  return el("details.card", el("summary", `${label(name)} (${whole(all.length)})`), content);
}
