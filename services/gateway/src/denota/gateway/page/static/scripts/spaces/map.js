// A space's map. One that is too large to draw whole is mapped around the chosen key.

import { get } from "../api.js";
import { el } from "../dom.js";
import { count, percent, whole } from "../format.js";
import { card, empty, select, slot } from "../widgets.js";
import { plot } from "./plot.js";

const POINTS = 600;
const NEARBY = 200;

function caption({ method, explained, points }, space, around) {
  const some = points.length < space.count ? `${whole(points.length)} of ` : "";
  const which = `${some}${count(space.count, "key")}${around ? `: those nearest to “${around}”` : ""}.`;
  const share = explained === null ? "" : `, with ${percent(explained)} of the variance`;
  const how =
    method === "tsne"
      ? "t-SNE keeps near things near; the distances between groups mean little."
      : `The first two principal components${share}.`;
  return el("p.muted", `${which} ${how}`);
}

export function mapCard(space, choose, signal) {
  const method = select(
    [
      ["tsne", "t-SNE"],
      ["pca", "PCA"],
    ],
    "tsne",
    { "aria-label": "Method", onchange: load },
  );
  const place = slot(signal, "div.stack.map");
  let [chosen, drawn] = [null, null];

  function load() {
    if (!chosen) return;
    const around = space.count > POINTS ? chosen.key : null;
    drawn = null;
    place.load("Drawing the map", async (signal) => {
      const map = await get(
        ["spaces", space.name, "map"],
        { method: method.value, limit: around ? NEARBY : POINTS, around },
        signal,
      );
      if (!map.points.length) return empty("Every vector is zero, so there is nothing to draw.");
      // Too few points for t-SNE get PCA.
      method.value = map.method;
      drawn = { ...plot(map.points, choose), keys: new Set(map.points.map(({ key }) => key)) };
      drawn.highlight(chosen.key, chosen.near);
      return [drawn.element, caption(map, space, around)];
    });
  }

  /** With a null key, nothing is marked. */
  function show(key, near) {
    chosen = { key, near };
    if (drawn && (key === null || [key, ...near].every((one) => drawn.keys.has(one))))
      drawn.highlight(key, near);
    else load();
  }

  return { element: card(["Map", method], place.element), show };
}
