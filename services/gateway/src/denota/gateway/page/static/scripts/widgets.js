// The pieces that every view is made of.

import { el, fill } from "./dom.js";
import { decimal, label, whole } from "./format.js";

export function heading(title, lead, ...actions) {
  const text = el("div", el("h1", { tabindex: -1 }, title), lead && el("p.muted", lead));
  return el("header.heading", text, el("div.row", actions));
}

export const back = (href, text) => el("a.back", { href }, `← ${text}`);

/** `title` is a string, or a string and the controls that stand beside it. */
export function card(title, ...content) {
  const [name, ...controls] = [title].flat();
  const header = el("header", el("h2", name), el("div.row", controls));
  return el("section.card", { "aria-label": name }, header, content);
}

export const waiting = (text) => el("p.waiting", { role: "status" }, `${text}…`);

export const failure = (error) => el("p.notice.error", { role: "alert" }, prose(error.message));

export const empty = (...content) => el("p.empty", content);

/** The server's messages put commands and settings between backticks. */
export const prose = (text) =>
  text.split(/`([^`]+)`/).map((piece, place) => (place % 2 ? el("code", piece) : piece));

/** What a listing says of the records that it could not read. */
export const damage = (messages = []) => messages.map((message) => failure({ message }));

export function checkbox(name, attributes = {}) {
  const input = el("input", { type: "checkbox", ...attributes });
  return [input, el("label.check", input, name)];
}

export function field(name, control, hint) {
  const labelled = el("label.field", el("span", name), control);
  return hint ? el("div.field", labelled, el("small.muted", hint)) : labelled;
}

/**
 * Each option is a value, or [value, text]. A `chosen` value that is not among them is added, so
 * that an address which names something gone gets the server's refusal, not another's answer.
 */
export function select(options, chosen, attributes = {}) {
  const listed = options.map((one) => [one].flat());
  if (chosen && !listed.some(([value]) => value === chosen)) listed.push([chosen]);
  const option = ([value, text = value]) =>
    el("option", { value, selected: value === chosen }, text);
  return el("select", attributes, listed.map(option));
}

export const bar = (share) => el("span.bar", { "--share": Math.max(0, Math.min(1, share)) });

export function tiles(entries) {
  return el(
    "dl.tiles",
    entries.map(([name, value]) => el("div", el("dt", name), el("dd", value))),
  );
}

/** A box that scrolls, by keyboard too. */
export const scroller = (name, ...content) =>
  el("div.scroller", { tabindex: 0, role: "group", "aria-label": name }, content);

/** Columns that hold numbers stand to the right, and fractions get three decimals. */
export function table(columns, rows) {
  const numbers = columns.map((_, at) => rows.map((row) => row[at]).filter(Number.isFinite));
  const fraction = (value) =>
    value && Math.abs(value) < 0.0005 ? value.toExponential(0) : decimal(value);
  const formats = numbers.map((column) => (column.every(Number.isInteger) ? whole : fraction));
  const kind = (at) => (numbers[at].length ? ".number" : "");
  const cell = (value, at) =>
    el(`td${kind(at)}`, Number.isFinite(value) ? formats[at](value) : value);
  const titles = columns.map((name, at) => el(`th${kind(at)}`, { scope: "col" }, name));
  return el(
    "table",
    el("thead", el("tr", titles)),
    el(
      "tbody",
      rows.map((row) => el("tr", row.map(cell))),
    ),
  );
}

/** A record of settings, however nested. What is unset is left out. */
export function facts(record) {
  const isRecord = (value) => value?.constructor === Object;
  const isSet = (value) =>
    value !== null && (typeof value !== "object" || Object.keys(value).length);
  const shown = (value) => {
    if (isRecord(value)) return facts(value);
    if (value instanceof Node) return value;
    if (Array.isArray(value)) return value.some(isRecord) ? value.map(shown) : value.join(", ");
    if (typeof value === "boolean") return value ? "yes" : "no";
    return typeof value === "number" && !Number.isInteger(value) ? +value.toPrecision(4) : value;
  };
  const entries = Object.entries(record).filter(
    ([, value]) => value instanceof Node || isSet(value),
  );
  return el(
    "dl.facts",
    entries.map(([name, value]) => el("div", el("dt", label(name)), el("dd", shown(value)))),
  );
}

/**
 * A place for content that takes time. `load(text, produce)` shows that it is waiting, and then
 * what `produce(signal)` gives or why it failed. A newer load, or leaving the view, ends the older.
 */
export function slot(leaving, selector = "div.stack") {
  const element = el(selector);
  let latest;
  async function load(text, produce) {
    latest?.abort();
    latest = new AbortController();
    const signal = AbortSignal.any([leaving, latest.signal]);
    element.ariaBusy = true;
    // Quick answers replace the old content directly, without a flash in between.
    const patience = element.hasChildNodes() ? 300 : 0;
    const timer = setTimeout(() => signal.aborted || fill(element, waiting(text)), patience);
    const again = el("p", el("button", { onclick: () => load(text, produce) }, "Try again"));
    const content = await produce(signal).catch((error) => [
      failure(error),
      (error.status >= 500 || error.status === 429) && again,
    ]);
    clearTimeout(timer);
    if (signal.aborted) return;
    fill(element, content);
    element.ariaBusy = false;
  }
  return { element, load };
}

/** A handler that runs one `task` at a time for a button, and puts any failure in `outlet`. */
export function guarded(button, outlet, task) {
  return async (event) => {
    event.preventDefault();
    // The second click of a double click may land on a button that the first one brought up.
    if (button.ariaDisabled || event.detail > 1) return;
    button.ariaDisabled = true;
    fill(outlet);
    await task().catch((error) => fill(outlet, failure(error)));
    button.ariaDisabled = null;
  };
}

export function action(text, outlet, task) {
  const button = el("button", { type: "button" }, text);
  button.addEventListener("click", guarded(button, outlet, task));
  return button;
}
