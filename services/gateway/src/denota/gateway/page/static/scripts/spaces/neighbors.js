// Finding a key, and listing those nearest to it.

import { get } from "../api.js";
import { el, fill } from "../dom.js";
import { decimal } from "../format.js";
import { bar, empty } from "../widgets.js";

/** A search box that suggests keys. Enter calls `choose` with the best match. */
export function keySearch(space, choose, signal) {
  const matches = async (q) =>
    (await get(["spaces", space, "keys"], { q, limit: 12 }, signal)).keys;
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
    const keys = await matches(typed.trim()).catch(() => []);
    if (typed === input.value)
      fill(
        suggestions,
        keys.map((value) => el("option", { value })),
      );
  }

  async function onsubmit(event) {
    event.preventDefault();
    const typed = input.value.trim();
    // With no match, asking for the neighbours gets the server's "Did you mean".
    const [best = typed] = await matches(typed).catch(() => []);
    if (!signal.aborted) choose(best);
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
