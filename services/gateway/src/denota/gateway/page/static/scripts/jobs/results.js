// What an ended job has to show: spaces, failed items, tables and files.

import { address } from "../address.js";
import { download } from "../api.js";
import { el } from "../dom.js";
import { count, decimal, label, whole } from "../format.js";
import { isReport, reportAddress } from "../reports/view.js";
import { exporter } from "../spaces/export.js";
import { action, card, facts, prose, scroller, table, tiles } from "../widgets.js";

const ROWS_SHOWN = 200;
const COUNTS = {
  items: "Items",
  computed: "Computed",
  cached: "From the cache",
  failed: "Failed",
  passed_over: "Other files, passed over",
};

function counts(result) {
  const known = Object.entries(COUNTS).filter(([name]) => Number.isInteger(result[name]));
  return known.length > 0 && tiles(known.map(([name, text]) => [text, whole(result[name])]));
}

function spaces(made) {
  const outlet = el("div");
  const row = ({ name, count: keys, dims }) =>
    el(
      "div.row",
      el("a.strong", { href: address(["spaces", name]) }, name),
      el("span.muted", `${count(keys, "key")}, ${count(dims, "dimension")}`),
      el("span.push", exporter(name, outlet)),
    );
  return card("Vectors", made.map(row), outlet);
}

function failures({ failures: listed, failed }) {
  const rows = listed.map(({ key, reason }) => [key, prose(reason)]);
  const more = failed > rows.length && el("p.muted", `failures.csv lists all ${whole(failed)}.`);
  return card("Failed items", scroller("Failed items", table(["Item", "Reason"], rows)), more);
}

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

function resultTable([name, all]) {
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
  const titles = [
    ...columns.map((column) => (column.length > 1 ? label(column) : column)),
    ...(draw ? [scale] : []),
  ];
  const content = [
    scroller(label(name), table(titles, rows.map(cells))),
    all.length > rows.length &&
      el("p.muted", `The first ${rows.length} rows. ${name}.csv has them all.`),
  ];
  if (name === "results") return card("Results", content);
  return el("details.card", el("summary", `${label(name)} (${whole(all.length)})`), content);
}

function files(job) {
  const outlet = el("div");
  const open = (name) =>
    el("a.button.primary", { href: reportAddress(job, name) }, "Read the report");
  const save = (name) =>
    action(`↓ ${name}`, outlet, () => download(["jobs", job.id, "files", name]));
  return card(
    "Files",
    el("div.row", job.files.filter(isReport).map(open), job.files.map(save)),
    outlet,
  );
}

export function results(job) {
  const result = job.result ?? {};
  const {
    spaces: made = [],
    failures: failed = [],
    notes = [],
    too_few: tooFew = {},
    ...rest
  } = result;
  const tables = Object.entries(rest).filter(([, rows]) => rows?.[0]?.constructor === Object);
  const dropped = Object.keys(tooFew);
  const remarks = [
    ...notes,
    ...(dropped.length ? [`Left out, with too few items: ${dropped.join(", ")}.`] : []),
  ];
  return [
    counts(result),
    made.length > 0 && spaces(made),
    failed.length > 0 && failures(result),
    tables.filter(([name]) => name === "results").map(resultTable),
    remarks.length > 0 &&
      card(
        "Notes",
        remarks.map((note) => el("p", prose(note))),
      ),
    tables.filter(([name]) => name !== "results").map(resultTable),
    job.files.length > 0 && files(job),
  ];
}
