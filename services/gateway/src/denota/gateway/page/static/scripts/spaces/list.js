// Every stored space.

import { address } from "../address.js";
import { get } from "../api.js";
import { el, fill } from "../dom.js";
import { count, moment } from "../format.js";
import { card, empty, heading, prose, scroller, table } from "../widgets.js";

export function origin({ method, model, layer, inputs = [] }) {
  if (method === "embed") return layer === "output" ? model : `${model}, ${layer}`;
  const files = inputs.map((input) =>
    /^upload:\w+$/.test(input) ? "an upload" : String(input).split(/[\\/]/).pop(),
  );
  return [method, files.join(", ")].filter(Boolean).join(": ");
}

export async function spacesView({ signal }) {
  const { spaces } = await get(["spaces"], {}, signal);
  const title = heading("Spaces", "Stored vectors, each with a record of how it was made.");
  if (!spaces.length) {
    const start = el("a", { href: "#/jobs" }, "Extract vectors from your files");
    return [
      title,
      empty(
        "There are no spaces yet. ",
        start,
        prose(", or bring some with `denota import FILE --name SPACE`."),
      ),
    ];
  }
  const row = ({ name, count: keys, dims, record, created }) => [
    el("a", { href: address(["spaces", name]) }, name),
    origin(record),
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
  return [title, card([count(spaces.length, "space"), filter], listed)];
}
