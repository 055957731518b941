// One space: its map, a key's neighbours and profile, and how it was made.

import { address, remember } from "../address.js";
import { get } from "../api.js";
import { el } from "../dom.js";
import { count, moment } from "../format.js";
import { back, card, facts, heading, slot } from "../widgets.js";
import { analysisCard } from "./analysis.js";
import { exporter } from "./export.js";
import { origin } from "./list.js";
import { mapCard } from "./map.js";
import { keySearch, neighborList } from "./neighbors.js";
import { profileCard } from "./profile.js";

const NEIGHBORS = 15;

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

export async function spaceView({ parts: [name], query, signal }) {
  const [space, { spaces }] = await Promise.all([
    get(["spaces", name], {}, signal),
    get(["spaces"], {}, signal),
  ]);
  const mappings = spaces.filter(
    ({ name, record }) => record.method === "map" && [name, record.inputs[0]].includes(space.name),
  );
  const map = mapCard(space, choose, signal);
  const profile = mappings.length > 0 && profileCard(mappings, signal);
  const [nearest, outlet] = [slot(signal), el("div")];

  function show(wanted) {
    nearest.load("Searching", async (signal) => {
      const key = wanted ?? (await get(["spaces", name, "keys"], { limit: 1 }, signal)).keys[0];
      const { neighbors } = await get(
        ["spaces", name, "neighbors"],
        { key, k: NEIGHBORS },
        signal,
      ).catch((error) => {
        if (!signal.aborted) map.show(null, []);
        throw error;
      });
      map.show(
        key,
        neighbors.map((neighbor) => neighbor.key),
      );
      if (profile) profile.show(key);
      return neighborList(key, neighbors, choose);
    });
  }

  function choose(key) {
    remember(["spaces", name], { key });
    show(key);
  }

  show(query.get("key"));
  const size = [count(space.count, "key"), count(space.dims, "dimension"), origin(space.record)];
  return [
    back("#/spaces", "Spaces"),
    heading(space.name, size.filter(Boolean).join(" · "), exporter(space.name, outlet)),
    outlet,
    el(
      "div.split.even",
      card("Nearest neighbours", keySearch(name, choose, signal), nearest.element),
      map.element,
    ),
    profile?.element,
    el("div.split", analysisCard(space, signal), provenance(space, spaces)),
  ];
}
