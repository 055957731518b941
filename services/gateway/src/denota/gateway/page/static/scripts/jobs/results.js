// What an ended job has to show: spaces, failed items, figures, tables, methods and files.

import { address } from "../address.js";
import { download, get, loadImage, route } from "../api.js";
import { el } from "../dom.js";
import { count, whole } from "../format.js";
import { isReport, reportAddress } from "../reports/view.js";
import { exporter } from "../spaces/export.js";
import { action, card, failure, prose, scroller, slot, table, tiles } from "../widgets.js";
import { resultTable } from "./tables.js";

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

/** The spaces that a job made. One that is no longer its own is named, but not offered. */
function spaces(job, signal) {
  const [place, outlet] = [slot(signal), el("div")];
  const row = (stored) => (made) => {
    const { name, count: keys, dims } = made;
    const now = stored.find((space) => space.name === name);
    const size = el("span.muted", `${count(keys, "key")}, ${count(dims, "dimension")}`);
    if (now?.job !== job.id) {
      const fate = `These vectors are gone: the space has been ${now ? "replaced" : "deleted"}.`;
      return el("div.row", el("b.name", name), size, el("span.push", fate));
    }
    const link = el("a.strong.name", { href: address(["spaces", name]) }, name);
    return el("div.row", link, size, el("span.push", exporter(name, outlet, job.id)));
  };
  place.load("Loading", async (signal) =>
    job.result.spaces.map(row((await get(["spaces"], {}, signal)).spaces)),
  );
  const { model } = job.result;
  return card("Vectors", model && el("p", "Made by ", el("b", model)), place.element, outlet);
}

function failures({ failures: listed, failed }) {
  const rows = listed.map(({ key, reason }) => [key, prose(reason)]);
  const more = failed > rows.length && el("p.muted", `failures.csv lists all ${whole(failed)}.`);
  return card("Failed items", scroller("Failed items", table(["Item", "Reason"], rows)), more);
}

function figures(job) {
  const figure = ({ name, caption }) => {
    const image = el("img", { alt: caption });
    loadImage(image, route(["jobs", job.id, "files", `${name}.svg`])).catch((error) =>
      image.replaceWith(failure(error)),
    );
    return el("figure", image, el("figcaption.muted", caption));
  };
  return card("Figures", job.result.figures.map(figure));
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

export function results(job, signal) {
  const result = job.result ?? {};
  const {
    spaces: made = [],
    failures: failed = [],
    figures: drawn = [],
    notes = [],
    too_few: tooFew = {},
    methods,
    results: main = [],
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
    made.length > 0 && spaces(job, signal),
    failed.length > 0 && failures(result),
    drawn.length > 0 && figures(job),
    main.length > 0 && resultTable("results", main, result),
    remarks.length > 0 &&
      card(
        "Notes",
        remarks.map((note) => el("p", prose(note))),
      ),
    methods && card("Methods", el("p.methods", methods)),
    tables.map(([name, rows]) => resultTable(name, rows, result)),
    job.files.length > 0 && files(job),
  ];
}
