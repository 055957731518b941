// The form that starts an extraction.

import { address } from "../address.js";
import { post, upload } from "../api.js";
import { el, fill } from "../dom.js";
import { whole } from "../format.js";
import { card, field, guarded, select } from "../widgets.js";
import { picker } from "./picker.js";

const MAX_FILES = 10_000;
const OTHER = "*";
const TABLE = /\.(csv|tsv|xlsx|xls|ods)$/i;
const NAME_PATTERN = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+\-]*`;
const GROUPINGS = [
  ["item", "Each file"],
  ["concept", "Each concept (its folder)"],
];

export const nameInput = (value) =>
  el("input", {
    required: true,
    value,
    pattern: NAME_PATTERN,
    title: "Letters, digits and _ . + -",
    autocomplete: "off",
  });

function suggestName([{ path }]) {
  const stem = path.split("/")[0].replace(/(\.tar)?\.\w+$/, "");
  return stem.replace(/[^\p{L}\p{M}\p{N}_.+-]+/gu, "-").replace(/^[.+-]+|-+$/g, "");
}

/** As on the command line, a key is a path inside the chosen folder. */
function insideFolder(files) {
  const top = `${files[0].path.split("/")[0]}/`;
  if (!files.every(({ path }) => path.startsWith(top))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(top.length), file }));
}

export function extractionForm({ data: models, patterns }, signal) {
  const offered = models.map(({ id, media }) => [
    id,
    media.length ? `${id} (${media.join(", ")})` : id,
  ]);
  const model = select([
    ["", "The default for the files"],
    ...offered,
    ...(patterns.length ? [[OTHER, "Another…"]] : []),
  ]);
  const other = el("input", { autocomplete: "off" });
  const otherField = field("Model's hub name", other, `This server allows ${patterns.join(", ")}`);
  const [name, by, layers, manifest] = [nameInput(), select(GROUPINGS), el("input"), select([])];
  const manifestField = field("Manifest", manifest);
  const replace = el("input", { type: "checkbox" });
  const [start, outlet] = [el("button.primary", "Extract vectors"), el("div")];
  let [files, suggested] = [[], ""];

  function onChoice(chosen) {
    files = chosen;
    if (name.value === suggested) name.value = suggested = suggestName(files);
    const tables = files.flatMap(({ path }, place) => (TABLE.test(path) ? [[place, path]] : []));
    fill(manifest, [...select([["", "None: use every file"], ...tables]).options]);
    manifestField.hidden = files.length === 1 || !tables.length;
    fill(outlet);
  }

  function fitModel() {
    other.required = model.value === OTHER;
    otherField.hidden = !other.required;
  }

  async function submit() {
    if (!files.length) throw new Error("Choose some files first.");
    if (files.length > MAX_FILES)
      throw new Error(`Send more than ${whole(MAX_FILES)} files as a zip or tar archive.`);
    // A concept is named for its folder, which may be the chosen one.
    const sent = by.value === "concept" ? files : insideFolder(files);
    const progress = el("progress", { value: 0 });
    fill(outlet, field("Uploading", progress));
    const job = await post(["jobs"], {
      source: await upload(sent, (share) => (progress.value = share)),
      name: name.value,
      model: (model.value === OTHER ? other.value.trim() : model.value) || null,
      manifest: manifest.value ? sent[manifest.value].path : null,
      by: by.value,
      layers: layers.value.split(/[\s,]+/).filter(Boolean),
      replace: replace.checked,
    });
    if (!signal.aborted) location.hash = address(["jobs", job.id]);
  }

  model.addEventListener("change", fitModel);
  fitModel();
  manifestField.hidden = true;
  const more = el(
    "div.stack",
    field("Layers", layers, "Such as layer2, layer4. Each becomes a space."),
    el("label.check", replace, "Replace a space of this name"),
  );
  return card(
    "New extraction",
    el(
      "form.stack",
      { onsubmit: guarded(start, outlet, submit) },
      picker(onChoice),
      manifestField,
      field("Name of the space", name),
      field("Model", model),
      otherField,
      field("One vector for", by),
      el("details", el("summary", "More options"), more),
      start,
      outlet,
    ),
  );
}
