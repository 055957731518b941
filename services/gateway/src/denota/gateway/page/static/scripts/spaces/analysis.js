// Holding a space against human ratings or brain responses.

import { el } from "../dom.js";
import { tableChoices } from "../jobs/choices.js";
import { naming } from "../jobs/naming.js";
import { jobForm } from "../jobs/sending.js";
import { card, checkbox, field, select } from "../widgets.js";

const TARGETS = [
  ["norms", "Human ratings"],
  ["responses", "Brain responses"],
];
const ANALYSES = [
  ["rsa", "RSA: are the same things alike?"],
  ["map", "Mapping: predict them from the vectors"],
];

/** For a space that is one of a model's layers, the pattern that names them all. */
function layerPattern({ name, record: { layer } }) {
  return layer && name.endsWith(`.${layer}`) ? `${name.slice(0, -layer.length)}*` : null;
}

export function analysisCard(space, may, signal) {
  const [target, kind] = [select(TARGETS), select(ANALYSES)];
  const inputs = {
    norms: el("input", { type: "file", required: true }),
    responses: el("input", { type: "file", required: true, multiple: true }),
  };
  const fileFields = {
    norms: field(
      "Ratings",
      inputs.norms,
      "Binder et al.'s workbook, or a table of words by ratings.",
    ),
    responses: field("Responses", inputs.responses, "A table for each subject: items by voxels."),
  };
  const pattern = layerPattern(space);
  const [everyLayer, everyLayerField] = checkbox(`Every layer: ${pattern}`);
  const name = naming("mapping", may, `${space.name}-profile`);
  name.element.append(el("small.muted", "It adds each word's profile to this page."));
  const choices = tableChoices();

  function fit() {
    for (const [one] of TARGETS)
      fileFields[one].hidden = inputs[one].disabled = one !== target.value;
    const stored = kind.value === "map" && target.value === "norms" && !everyLayer.checked;
    name.element.hidden = name.element.disabled = !stored;
  }

  async function prepare() {
    const against = target.value;
    const files = [...inputs[against].files].map((file) => ({ path: file.name, file }));
    const spaces = [everyLayer.checked ? pattern : space.name];
    const stored = !name.element.hidden && name.chosen();
    const asked = { kind: kind.value, spaces, ...stored, ...choices.chosen() };
    if (asked.name)
      await name.checkFree(asked, { replaceable: ({ record }) => record.method === "map" });
    const request = (source) => {
      const sent = files.map(({ path }) => `${source}/${path}`);
      return { ...asked, [against]: against === "norms" ? sent[0] : sent };
    };
    return { title: asked.name ?? spaces[0], files, request };
  }

  const fields = [
    field("Against", target),
    Object.values(fileFields),
    field("Analysis", kind),
    pattern && everyLayerField,
    name.element,
    choices.element,
  ];
  const form = jobForm("Analyse", fields, prepare, signal);
  form.addEventListener("change", fit);
  fit();
  return card("Compare with people", form);
}
