// One space: its map, a key's neighbours and profile, and how it was made.

import { address, remember } from "../address.js";
import { get, rights } from "../api.js";
import { el } from "../dom.js";
import { count, moment } from "../format.js";
import { back, card, facts, failure, heading, slot } from "../widgets.js";
import { analysisCard } from "./analysis.js";
import { exporter } from "./export.js";
import { origin } from "./list.js";
import { mapCard } from "./map.js";
import { keySearch, longerKeys, neighborList } from "./neighbors.js";
import { profileCard } from "./profile.js";

const NEIGHBORS = 15;
const REPLACED =
  "This space has been replaced since the page was opened. Reload to see the new one.";

function provenance({ record: { inputs = [], ...record }, job, created }, spaces) {
  const input = (name) =>
    el(
      "div",
      spaces.some((space) => space.name === name)
        ? el("a", { href: address(["spaces", name]) }, name)
        : String(name),
    );
  const links = {
    inputs: inputs.length ? el("div", inputs.map(input)) : null,
    job: job && el("a", { href: address(["jobs", job]) }, job),
  };
  return card("Provenance", facts({ created: moment(created), ...links, ...record }));
}

/** The first key or, if its vector is zero and so has no neighbours, one that has some. */
async function openingKey(name, signal) {
  const { keys, vectors } = await get(["spaces", name, "vectors"], { limit: 1 }, signal);
  if (vectors[0].some(Boolean)) return keys[0];
  const { points } = await get(["spaces", name, "map"], { method: "pca", limit: 2 }, signal);
  return points[0]?.key ?? keys[0];
}

export async function spaceView({ parts: [name], query, signal }) {
  const [space, { spaces }, may] = await Promise.all([
    get(["spaces", name], {}, signal),
    get(["spaces"], {}, signal),
    rights(signal),
  ]);
  const mappings = spaces.filter(
    ({ name, record }) => record.method === "map" && [name, record.inputs[0]].includes(space.name),
  );
  let asked = Object.fromEntries(query);
  const map = mapCard(space, choose, signal);
  const profile = mappings.length > 0 && profileCard(mappings, asked, note, signal);
  const [nearest, outlet] = [slot(signal), el("div")];

  function mark(key, near = []) {
    map.show(key, near);
    if (profile) profile.show(key);
  }

  function show(wanted) {
    nearest.load("Searching", async (signal) => {
      const key = wanted ?? (await openingKey(name, signal));
      try {
        if ((await get(["spaces", name], {}, signal)).data !== space.data)
          throw new Error(REPLACED);
        const found = await get(["spaces", name, "neighbors"], { key, k: NEIGHBORS }, signal);
        mark(
          key,
          found.neighbors.map((neighbor) => neighbor.key),
        );
        return neighborList(key, found.neighbors, choose);
      } catch (error) {
        if (!signal.aborted) mark(null);
        if (error.status !== 404) throw error;
        return [failure(error), await longerKeys(name, key, choose, signal)];
      }
    });
  }

  function note(change) {
    remember(["spaces", name], (asked = { ...asked, ...change }));
  }

  function choose(key) {
    note({ key });
    show(key);
  }

  show(asked.key);
  const size = [count(space.count, "key"), count(space.dims, "dimension"), origin(space.record)];
  return [
    back("#/spaces", "Spaces"),
    heading(space.name, size.filter(Boolean).join(" · "), exporter(name, outlet, space.job)),
    outlet,
    el(
      "div.split.even",
      card("Nearest neighbours", keySearch(name, choose, signal), nearest.element),
      map.element,
    ),
    profile?.element,
    may.submit
      ? el("div.split", analysisCard(space, may, signal), provenance(space, spaces))
      : provenance(space, spaces),
  ];
}
