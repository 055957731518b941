// Every stored space.

import { address } from "../address.js";
import { get, rights } from "../api.js";
import { el, fill } from "../dom.js";
import { count, moment } from "../format.js";
import { card, damage, empty, heading, scroller, table } from "../widgets.js";
import { importForm } from "./import.js";

export function origin({ method, model, layer, inputs = [] }) {
  if (method === "embed") return layer === "output" ? model : `${model}, ${layer}`;
  const files = inputs.map((input) =>
    /^upload:\w+$/.test(input) ? "an upload" : String(input).split(/[\\/]/).pop(),
  );
  return [method, files.join(", ")].filter(Boolean).join(": ");
}

function spaceTable(spaces) {
  const row = ({ name, count: keys, dims, record, created }) => [
    el("a.name", { href: address(["spaces", name]) }, name),
    el("span.name", origin(record)),
    keys,
    dims,
    el("time.muted", moment(created)),
  ];
  const listed = el("div");
  const filter = el("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter",
    oninput: show,
  });

  function show() {
    const wanted = filter.value.trim().toLowerCase();
    const rows = spaces
      .filter(({ name, record }) => `${name} ${origin(record)}`.toLowerCase().includes(wanted))
      .map(row);
    const columns = ["Space", "Made by", "Keys", "Dimensions", "Created"];
    fill(
      listed,
      rows.length ? scroller("Spaces", table(columns, rows)) : empty("No space matches."),
    );
  }

  show();
  return card([count(spaces.length, "space"), filter], listed);
}

export async function spacesView({ signal }) {
  const [{ spaces, damaged }, may] = await Promise.all([
    get(["spaces"], {}, signal),
    rights(signal),
  ]);
  const start = el("a", { href: "#/jobs" }, "Extract vectors from your files");
  const listed = spaces.length
    ? spaceTable(spaces)
    : empty("There are no spaces yet. ", may.submit && [start, ", or import some."]);
  return [
    heading("Spaces", "Stored vectors, each with a record of how it was made."),
    damage(damaged),
    may.submit ? el("div.split.aside", listed, importForm(may, signal)) : listed,
  ];
}
