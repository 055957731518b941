// Downloading a space in a chosen format.

import { download } from "../api.js";
import { el } from "../dom.js";
import { action, select } from "../widgets.js";

const FORMATS = [
  ["npz", "NumPy (.npz)"],
  ["csv", "CSV"],
  ["tsv", "TSV"],
  ["parquet", "Parquet"],
  ["mat", "MATLAB (.mat)"],
  ["word2vec", "word2vec text"],
  ["word2vec-binary", "word2vec binary"],
  ["glove", "GloVe"],
];

export function exporter(name, outlet) {
  const format = select(FORMATS, "npz", { "aria-label": "Format" });
  const save = () => download(["spaces", name, "export"], { format: format.value });
  return el("span.row", format, action("Download", outlet, save));
}
