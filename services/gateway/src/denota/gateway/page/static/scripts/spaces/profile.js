// A word's profile: what a stored mapping predicts for it on each attribute.

import { get } from "../api.js";
import { el } from "../dom.js";
import { capital, decimal, quoted } from "../format.js";
import { card, empty, failure, prose, select, slot } from "../widgets.js";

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

function caption({ name, record }, notes) {
  const r = record.scores?.attribute_r;
  const fit = `On held-out words it reaches r = ${decimal(r, 2)}, as a mean over attributes.`;
  const source = `Predicted by the mapping ${quoted(name)}, not rated by people.`;
  return el("p.muted", prose([source, Number.isFinite(r) ? fit : [], notes].flat().join(" ")));
}

/**
 * `mappings` are the spaces that map this one to attributes. `asked` holds the address's
 * `mapping` and `compare`, and `note` puts a change of them there.
 */
export function profileCard(mappings, asked, note, signal) {
  const names = mappings.map(({ name }) => name);
  const mapping = select(names, asked.mapping, { "aria-label": "Mapping", onchange: onsubmit });
  mapping.hidden = mapping.length < 2;
  const other = el("input", {
    type: "search",
    value: asked.compare,
    placeholder: "Another word or phrase",
    "aria-label": "Compare with",
    maxlength: 200,
  });
  const place = slot(signal);
  let [chosen, compared] = [null, other.value];

  async function predict(signal) {
    if (chosen === null) return empty("Choose a key to see its profile.");
    const info = mappings.find(({ name }) => name === mapping.value);
    if (!info) throw new Error(`This space has no mapping named ${quoted(mapping.value)}.`);
    const ask = (key) => get(["spaces", info.name, "profile"], { key }, signal);
    const texts = [...new Set([chosen.trim(), compared])].filter(Boolean);
    // If the comparison is refused, the key's own profile is still shown.
    const { results, notes, error } = await ask(texts).catch(async (error) => {
      if (texts.length === 1) throw error;
      texts.pop();
      return { ...(await ask(texts)), error };
    });
    const legend = (text, series) => el("span.legend.text", { "data-series": series }, text);
    return [
      error && failure(error),
      el("div.row", texts.map(legend)),
      chart(results, texts),
      caption(info, notes),
    ];
  }

  function onsubmit(event) {
    event.preventDefault();
    compared = other.value.trim();
    note({ mapping: mapping.hidden ? null : mapping.value, compare: compared });
    show(chosen);
  }

  /** With a null key, the last profile is taken away. */
  function show(key) {
    chosen = key;
    place.load("Predicting", predict);
  }

  const compare = el("form.row", { onsubmit }, other, el("button", "Compare"));
  return { element: card(["Profile", mapping, compare], place.element), show };
}
