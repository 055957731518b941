// Holding a space against human ratings.

import { address } from "../address.js";
import { post, upload } from "../api.js";
import { el } from "../dom.js";
import { nameInput } from "../jobs/form.js";
import { card, field, guarded, select } from "../widgets.js";

const ANALYSES = [
  ["rsa", "RSA: how well it matches each domain"],
  ["map", "Mapping: predict each word's profile"],
];

export function analysisCard(space, signal) {
  const ratings = el("input", { type: "file", required: true });
  const [kind, name] = [select(ANALYSES), nameInput(`${space.name}-profile`)];
  const nameField = field("Name of the mapping", name);
  const replace = el("input", { type: "checkbox" });
  const replaceField = el("label.check", replace, "Replace a mapping of this name");
  const [start, outlet] = [el("button.primary", "Analyse"), el("div")];

  function fitKind() {
    nameField.hidden = replaceField.hidden = name.disabled = kind.value !== "map";
  }

  async function submit() {
    const [file] = ratings.files;
    const norms = `${await upload([{ path: file.name, file }])}/${file.name}`;
    const subject =
      kind.value === "map"
        ? { space: space.name, name: name.value, replace: replace.checked }
        : { spaces: [space.name] };
    const job = await post(["jobs"], { kind: kind.value, norms, ...subject });
    if (!signal.aborted) location.hash = address(["jobs", job.id]);
  }

  kind.addEventListener("change", fitKind);
  fitKind();
  return card(
    "Compare with human ratings",
    el(
      "form.stack",
      { onsubmit: guarded(start, outlet, submit) },
      field("Ratings", ratings, "Binder et al.'s workbook, or any table of words by ratings."),
      field("Analysis", kind, "A mapping adds each word's profile to this page."),
      nameField,
      replaceField,
      start,
      outlet,
    ),
  );
}
