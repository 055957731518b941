// Comparing two phrases by their photos.

import { remember } from "../address.js";
import { get, post } from "../api.js";
import { el } from "../dom.js";
import { count } from "../format.js";
import { card, empty, field, heading, prose, select, slot } from "../widgets.js";
import { comparison } from "./comparison.js";

// No pool can have this name.
const WEB = "@web";

export async function phrasesView({ query, signal }) {
  const title = heading("Phrases", "How alike are two phrases, going by their photos?");
  const offer = await get(["pools"], {}, signal);
  const sources = offer.pools.map(({ name, photos }) => [
    name,
    `${name} (${count(photos, "photo")})`,
  ]);
  if (offer.web) sources.push([WEB, "The web (Openverse)"]);
  if (!sources.length) {
    return [
      title,
      empty(
        prose("There is no photo pool yet. `denota pool add CAPTIONS.tsv --name POOL` makes one."),
      ),
    ];
  }
  const phrase = (name, placeholder) =>
    el("input.prose", { required: true, value: query.get(name), placeholder, autocomplete: "off" });
  const [first, second] = [phrase("p", "tall and green grass"), phrase("h", "field")];
  const pool = select(sources, query.get("pool") ?? offer.default);
  const result = slot(signal);

  function compare() {
    const source = pool.value === WEB ? { web: true } : { pool: pool.value };
    const body = { premise: first.value, hypothesis: second.value, ...source };
    result.load("Finding photos", async (signal) =>
      card("Photos", comparison(await post(["phrase-similarity"], body, signal))),
    );
  }

  function onsubmit(event) {
    event.preventDefault();
    remember(["phrases"], { p: first.value, h: second.value, pool: pool.value });
    compare();
  }

  if (first.value && second.value) compare();
  const form = el(
    "form.card.question",
    { onsubmit },
    el("div.pair", field("Premise phrase", first), field("Hypothesis phrase", second)),
    el("div.row.end", el("button.primary", "Compare"), field("Photo pool", pool)),
  );
  return [title, form, result.element];
}
