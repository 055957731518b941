// Two phrases' photos, and the cosine of each pair.

import { loadImage } from "../api.js";
import { el, fill } from "../dom.js";
import { decimal, quoted } from "../format.js";
import { bar, scroller } from "../widgets.js";

const SCORES = {
  max_mean: "Max-Mean",
  mean: "Mean",
  max: "Max",
  min: "Min",
  inclusion: "Inclusion",
};

const describe = (photo) =>
  [photo.caption ?? photo.key, photo.credit, photo.licence].filter(Boolean).join(" · ");

function photoRow(side, letter, caption) {
  const thumbnail = (photo, place) => {
    const image = el("img", { alt: describe(photo) });
    loadImage(image, photo.url).catch(() => image.classList.add("missing"));
    const name = `${letter}${place + 1}`;
    const tell = () => fill(caption, el("b", name), " ", describe(photo));
    return el(
      "li",
      { "data-photo": name, tabindex: 0, onpointerenter: tell, onfocus: tell },
      image,
      el("span", name),
    );
  };
  return [
    el("h3", el("span.tag", letter), el("span.text", side.phrase)),
    side.photos.length
      ? el("ol.photos", side.photos.map(thumbnail))
      : el("p.empty", "No photo matches this phrase well enough."),
  ];
}

function matrix(cosines, point) {
  const [low, high] = [Math.min(...cosines.flat()), Math.max(...cosines.flat())];
  const best = cosines[0].map((_, column) => Math.max(...cosines.map((row) => row[column])));
  const cell = (row) => (cosine, column) => {
    const share = (cosine - low) / (high - low || 1);
    const attributes = {
      "--share": share,
      "data-best": cosine === best[column],
      onpointerenter: () => point(`P${row + 1}`, `H${column + 1}`),
    };
    return el("td", attributes, decimal(cosine, 2).replace("0.", "."));
  };
  const titles = best.map((_, column) => el("th", { scope: "col" }, `H${column + 1}`));
  const rows = cosines.map((values, row) =>
    el("tr", el("th", { scope: "row" }, `P${row + 1}`), values.map(cell(row))),
  );
  return el(
    "table.matrix",
    { onpointerleave: () => point() },
    el("caption", "Cosines. Max-Mean is the mean of the boxed ones."),
    el("thead", el("tr", el("td"), titles)),
    el("tbody", rows),
  );
}

function summary({ scores, related, threshold }) {
  const measured = Object.entries(SCORES).filter(([name]) => Number.isFinite(scores[name]));
  const verdict = related ? "Photos alike: Max-Mean reaches" : "Photos unlike: Max-Mean is below";
  return el(
    "div.row.scores",
    measured.map(([name, text]) => el("span", `${text} `, el("b", decimal(scores[name])))),
    related !== null && el("span.tag.push", `${verdict} ${decimal(threshold)}`),
  );
}

function entails({ premise, hypothesis, scores }) {
  const [shown, said] = [premise, hypothesis].map(({ phrase }) => quoted(phrase));
  return el(
    "div.row.entails",
    el("span", "Entails ", el("b", decimal(scores.entails))),
    bar(scores.entails),
    el("span.muted", `How far photos of ${shown} show ${said}, from 0 to 1.`),
  );
}

export function comparison(compared) {
  const caption = el("p.caption.muted");
  const rows = el(
    "div.sides",
    photoRow(compared.premise, "P", caption),
    photoRow(compared.hypothesis, "H", caption),
    Number.isFinite(compared.scores?.entails) && entails(compared),
    compared.scores && summary(compared),
    compared.scores && compared.note && el("p.muted", compared.note),
    caption,
  );
  function point(...names) {
    for (const photo of rows.querySelectorAll("[data-photo]")) {
      photo.classList.toggle("pointed", names.includes(photo.dataset.photo));
    }
  }
  return el(
    "article.comparison",
    rows,
    compared.matrix && scroller("Similarity matrix", matrix(compared.matrix, point)),
  );
}
