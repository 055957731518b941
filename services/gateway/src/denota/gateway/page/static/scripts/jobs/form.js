// The form that starts an extraction.

import { card, field, select } from "../widgets.js";
import { ALL_LAYERS, modelFields } from "./model.js";
import { naming } from "./naming.js";
import { jobForm } from "./sending.js";
import { sourceFields } from "./source.js";

const GROUPINGS = [
  ["item", "Each file"],
  ["concept", "Each concept (its folder)"],
];

/** Whether a request would store over a space. Several layers are stored as NAME.LAYER. */
function storesOver({ name, layers }, space) {
  const all = layers.includes(ALL_LAYERS);
  if (!all && layers.length < 2) return space.name === name;
  return (all ? [space.record.layer] : layers).some((layer) => space.name === `${name}.${layer}`);
}

export function extractionForm(models, spaces, may, signal) {
  const name = naming("space", may);
  const [source, model] = [sourceFields(name.suggest), modelFields(models, spaces)];
  const by = select(GROUPINGS);

  async function prepare() {
    const { files, manifest } = source.chosen(by.value === "concept");
    const asked = { ...name.chosen(), ...model.chosen(), manifest, by: by.value };
    await name.checkFree(asked, { clashes: (space) => storesOver(asked, space) });
    return { title: asked.name, files, request: (source) => ({ ...asked, source }) };
  }

  const fields = [source.element, name.element, model.element, field("One vector for", by)];
  return card("New extraction", jobForm("Extract vectors", [fields, model.more], prepare, signal));
}
