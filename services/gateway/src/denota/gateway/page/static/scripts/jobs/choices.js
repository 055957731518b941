// What settles a table that the server would otherwise ask about.

import { el } from "../dom.js";
import { field, select } from "../widgets.js";

const either = (...options) => select([["", "Ask if in doubt"], ...options]);
const text = (placeholder) => el("input", { placeholder, autocomplete: "off" });
const listed = (value) => value.split(";").map((one) => one.trim());

/** For each of the request's `choices`: its label, its control, and how to read the control. */
const CHOICES = {
  header: () => [
    "The first row",
    either(["true", "Names the columns"], ["false", "Is data"]),
    JSON.parse,
  ],
  decimal: () => ["Decimal mark", either(["point", "Point"], ["comma", "Comma"])],
  summary_rows: () => ["Rows such as Mean", either(["keep", "Keep"], ["drop", "Drop"])],
  missing: () => ["Codes for a missing number", text("99; -9, or none"), listed],
  columns: () => ["Columns to read", text("Valence; Arousal, or *.M"), listed],
  attributes: () => ["In long form, the column of attributes", text("Feature")],
  absent: () => [
    "In long form, a pair with no row",
    either(["zero", "Is zero"], ["missing", "Is missing"]),
  ],
};

export function tableChoices(names = Object.keys(CHOICES)) {
  const controls = names.map((name) => [name, ...CHOICES[name]()]);
  const fields = controls.map(([, label, control]) => field(label, control));
  const given = ([name, , { value }, read = String]) => (value ? [[name, read(value)]] : []);
  return {
    element: el("details", el("summary", "If a table is ambiguous"), el("div.stack", fields)),
    chosen: () => ({ choices: Object.fromEntries(controls.flatMap(given)) }),
  };
}
