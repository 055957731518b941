// Labelled points that can be zoomed and panned, by pointer or by keyboard.

import { el, fill, svg } from "../dom.js";

const MARGIN = 30;
const MAX_ZOOM = 40;
const LONGEST_LABEL = 18;
const [LETTER_WIDTH, LINE_HEIGHT] = [6.6, 14];
const STEPS = { ArrowLeft: [40, 0], ArrowRight: [-40, 0], ArrowUp: [0, 40], ArrowDown: [0, -40] };

const shorten = (key) =>
  key.length > LONGEST_LABEL ? `${key.slice(0, LONGEST_LABEL - 6)}…${key.slice(-5)}` : key;

/** Gives each label a free place to the right or left of its point, first come first served. */
function labeller(width) {
  const taken = [];
  return (text, x, y) => {
    const length = LETTER_WIDTH * text.length;
    const isFree = (left) =>
      left >= 0 &&
      left + length <= width &&
      !taken.some(
        ([from, to, level]) =>
          Math.abs(level - y) < LINE_HEIGHT && left < to && from < left + length,
      );
    const left = [x + 7, x - 7 - length].find(isFree);
    if (left === undefined) return null;
    taken.push([left - 10, left + length + 10, y]);
    return svg(
      "text",
      { x: left > x ? left : x - 7, y: y + 4, "text-anchor": left > x ? "start" : "end" },
      text,
    );
  };
}

/** `points` are [{ key, x, y }]. `highlight(key, near)` marks a key and its neighbours. */
export function plot(points, choose) {
  const canvas = svg("svg", {
    tabindex: 0,
    role: "img",
    "aria-label": "The map. Arrow keys move it; plus and minus zoom.",
  });
  const extent = (axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, span: high - low || 1 };
  };
  const [across, up] = [extent("x"), extent("y")];
  let view = { zoom: 1, x: 0, y: 0 };
  let [ranks, chosen, dragged] = [new Map(), null, 0];

  /** Where a point is now, from the middle of the canvas. */
  function placeOf({ x, y }) {
    const { clientWidth: width, clientHeight: height } = canvas;
    // One scale for both axes, so that distances can be compared.
    const scale =
      view.zoom * Math.min((width - 2 * MARGIN) / across.span, (height - 2 * MARGIN) / up.span);
    return [view.x + scale * (x - across.middle), view.y - scale * (y - up.middle)];
  }

  /** The chosen point's place, unless there is none or it is out of sight. */
  function chosenPlace() {
    const [x, y] = chosen ? placeOf(chosen) : [Infinity, Infinity];
    return 2 * Math.abs(x) < canvas.clientWidth && 2 * Math.abs(y) < canvas.clientHeight && [x, y];
  }

  function draw() {
    const { clientWidth: width, clientHeight: height } = canvas;
    const placed = points
      .map((point) => [point.key, ...placeOf(point)])
      .map(([key, x, y]) => ({
        key,
        rank: ranks.get(key) ?? ranks.size + 1,
        x: width / 2 + x,
        y: height / 2 + y,
      }))
      .filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height)
      .sort((first, second) => first.rank - second.rank);
    const label = labeller(width);
    const mark = ({ key, rank, x, y }) =>
      svg(
        rank === 0 ? "g.chosen" : ranks.has(key) ? "g.near" : "g",
        { onclick: () => dragged < 5 && choose(key) },
        svg("title", key),
        svg("circle", { cx: x, cy: y, r: rank === 0 ? 5.5 : ranks.has(key) ? 4 : 2.5 }),
        label(shorten(key), x, y),
      );
    // Bare points lie at the bottom, so that none covers a label, and the chosen one on top.
    const marks = placed.map(mark).reverse();
    const isBare = (one) => one.matches("g:not([class], :has(text))");
    fill(
      canvas,
      marks.filter(isBare),
      marks.filter((one) => !isBare(one)),
    );
  }

  /** Zoom about a place, which stays where it is. */
  function zoom(factor, [x, y] = chosenPlace() || [0, 0]) {
    const by = Math.max(1, Math.min(MAX_ZOOM, view.zoom * factor)) / view.zoom;
    view = { zoom: view.zoom * by, x: x + by * (view.x - x), y: y + by * (view.y - y) };
    draw();
  }

  function pan(x, y) {
    view = { ...view, x: view.x + x, y: view.y + y };
    draw();
  }

  function reset() {
    view = { zoom: 1, x: 0, y: 0 };
    draw();
  }

  canvas.addEventListener("pointerdown", () => (dragged = 0));
  canvas.addEventListener("pointermove", ({ buttons, movementX, movementY }) => {
    if (buttons === 1 && (dragged += Math.hypot(movementX, movementY)) >= 5)
      pan(movementX, movementY);
  });
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const box = canvas.getBoundingClientRect();
    zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15, [
      event.clientX - box.x - box.width / 2,
      event.clientY - box.y - box.height / 2,
    ]);
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in STEPS) pan(...STEPS[event.key]);
    else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
  });

  const button = (text, name, onclick) =>
    el("button", { type: "button", "aria-label": name, title: name, onclick }, text);
  const buttons = [
    button("+", "Zoom in", () => zoom(1.5)),
    button("−", "Zoom out", () => zoom(1 / 1.5)),
    button("↺", "Show all", reset),
  ];
  const element = el("div.plot", canvas, el("div.zoom", buttons));
  new ResizeObserver(draw).observe(element);

  function highlight(key, near) {
    ranks = new Map([key, ...near].map((one, rank) => [one, rank]));
    chosen = points.find((point) => point.key === key);
    if (chosen && canvas.isConnected && !chosenPlace()) pan(...placeOf(chosen).map((far) => -far));
    else draw();
  }

  return { element, highlight };
}
