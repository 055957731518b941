// Downloading a space in a chosen format.

import { download } from "../api.js";
import { el, fill } from "../dom.js";
import { action, select } from "../widgets.js";

export const FORMATS = [
  ["npz", "NumPy (.npz)"],
  ["csv", "CSV"],
  ["tsv", "TSV"],
  ["parquet", "Parquet"],
  ["mat", "MATLAB (.mat)"],
  ["word2vec", "word2vec text"],
  ["word2vec-binary", "word2vec binary"],
  ["glove", "GloVe"],
];
const APOSTROPHES =
  "In this format a key that a spreadsheet would run as a formula, such as -ing, gains an " +
  "apostrophe: '-ing. Denota drops it on reading. NumPy and Parquet files keep keys as they are.";
const UNDERSCORES =
  "This format has no spaces in keys, so “old man” is written old_man. NumPy and Parquet files " +
  "keep keys as they are.";
const CHANGED_KEYS = {
  csv: APOSTROPHES,
  tsv: APOSTROPHES,
  word2vec: UNDERSCORES,
  "word2vec-binary": UNDERSCORES,
  glove: UNDERSCORES,
};

/** Given a `job`, the server sends the vectors only if they are still that job's. */
export function exporter(name, outlet, job) {
  const explain = () =>
    fill(outlet, format.value in CHANGED_KEYS && el("p.notice", CHANGED_KEYS[format.value]));
  const format = select(FORMATS, "npz", { "aria-label": "Format", onchange: explain });
  const save = () =>
    download(["spaces", name, "export"], { format: format.value, job }).then(explain);
  return el("span.row", format, action("Download", outlet, save));
}
