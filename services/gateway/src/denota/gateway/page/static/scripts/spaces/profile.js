// A word's profile: what a stored mapping predicts for it on each attribute.

import { get } from "../api.js";
import { el } from "../dom.js";
import { capital, decimal } from "../format.js";
import { card, select, slot } from "../widgets.js";

function chart(ratings, texts) {
  const values = ratings.map(({ value }) => value);
  const [from, to] = [Math.min(0, ...values), Math.max(0, ...values)];
  const at = (value) => (value - from) / (to - from || 1);
  const series = ({ key, value }) =>
    el(
      "dd",
      { "data-series": texts.indexOf(key) },
      el("span.unseen", key),
      el("span.extent", { "--low": at(Math.min(0, value)), "--high": at(Math.max(0, value)) }),
      el("span.number", decimal(value, 1)),
    );
  const attribute = ([name, rows]) => el("div", el("dt", name), rows.map(series));
  const domain = ([name, rows]) =>
    el(
      "section",
      el("h3", capital(name)),
      el("dl", [...Map.groupBy(rows, (row) => row.attribute)].map(attribute)),
    );
  return el("div.profile", [...Map.groupBy(ratings, (row) => row.domain)].map(domain));
}

/** `mappings` are the spaces that map this one to attributes. */
export function profileCard(mappings, signal) {
  const mapping = select(
    mappings.map(({ name }) => name),
    null,
    { "aria-label": "Mapping", hidden: mappings.length < 2, onchange: load },
  );
  const other = el("input", {
    type: "search",
    placeholder: "Another word or phrase",
    "aria-label": "Compare with",
    maxlength: 200,
  });
  const place = slot(signal);
  let chosen;

  function load() {
    if (!chosen) return;
    const texts = [...new Set([chosen.trim(), other.value.trim()])].filter(Boolean);
    const { record } = mappings.find(({ name }) => name === mapping.value);
    const r = record.scores?.attribute_r;
    const fit = Number.isFinite(r)
      ? ` On held-out words it reaches r = ${decimal(r, 2)}, as a mean over attributes.`
      : "";
    place.load("Predicting", async (signal) => {
      const { results, notes } = await get(
        ["spaces", mapping.value, "profile"],
        { key: texts },
        signal,
      );
      return [
        el(
          "div.row",
          texts.map((text, series) => el("span.legend.text", { "data-series": series }, text)),
        ),
        chart(results, texts),
        el(
          "p.muted",
          [
            `Predicted by the mapping “${mapping.value}”, not rated by people.${fit}`,
            ...notes,
          ].join(" "),
        ),
      ];
    });
  }

  function onsubmit(event) {
    event.preventDefault();
    load();
  }

  function show(key) {
    chosen = key;
    load();
  }

  const compare = el("form.row", { onsubmit }, other, el("button", "Compare"));
  return { element: card(["Profile", mapping, compare], place.element), show };
}
