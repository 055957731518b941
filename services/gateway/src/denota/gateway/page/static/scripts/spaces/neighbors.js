// Finding a key, and listing those nearest to it.

import { get } from "../api.js";
import { el, fill } from "../dom.js";
import { decimal } from "../format.js";
import { bar, empty } from "../widgets.js";

/** Keys that hold a text, best first. They are only suggestions, so a failure gives none. */
const matches = (space, q, signal) =>
  get(["spaces", space, "keys"], { q, limit: 12 }, signal).then(
    ({ keys }) => keys,
    () => [],
  );

/** A search box that suggests keys. Enter calls `choose` with the typed key, in any letter case. */
export function keySearch(space, choose, signal) {
  const suggestions = el("datalist", { id: "keys" });
  const input = el("input", {
    type: "search",
    list: "keys",
    required: true,
    placeholder: "Find a key",
    "aria-label": "Find a key",
    autocomplete: "off",
  });
  let timer;

  async function suggest() {
    const typed = input.value;
    const keys = await matches(space, typed.trim(), signal);
    if (typed === input.value)
      fill(
        suggestions,
        keys.map((value) => el("option", { value })),
      );
  }

  async function onsubmit(event) {
    event.preventDefault();
    const typed = input.value.trim();
    const keys = await matches(space, typed, signal);
    const same = keys.find((key) => key.toLowerCase() === typed.toLowerCase());
    if (!signal.aborted) choose(same ?? typed);
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, 150);
  });
  return el(
    "form.row.search",
    { role: "search", onsubmit },
    input,
    suggestions,
    el("button", "Find"),
  );
}

/** For a text that is no key: the keys that hold it, to choose from. */
export async function longerKeys(space, text, choose, signal) {
  const keys = await matches(space, text, signal);
  const button = (key) => el("button.chip", { type: "button", onclick: () => choose(key) }, key);
  return keys.length > 0 && el("div.row", el("span.muted", "Keys that hold it:"), keys.map(button));
}

export function neighborList(key, neighbors, choose) {
  const row = (neighbor) =>
    el(
      "li",
      el(
        "button",
        { type: "button", title: neighbor.key, onclick: () => choose(neighbor.key) },
        el("span.key", neighbor.key),
        bar(neighbor.cosine),
        el("span.number", decimal(neighbor.cosine)),
      ),
    );
  return [
    el("h3.row", el("span.text", key), el("small.muted.push", "cosine")),
    neighbors.length ? el("ol.neighbors", neighbors.map(row)) : empty("There is no other key."),
  ];
}
