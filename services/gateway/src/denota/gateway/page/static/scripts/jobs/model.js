// The part of the extraction form that says how to encode: the model, its layers and its options.

import { el, fill } from "../dom.js";
import { checkbox, field, select } from "../widgets.js";

const OTHER = "*";
export const ALL_LAYERS = "all";

/** A list that can be typed, or put together from the names that `offer` is given. */
function layerField() {
  const input = el("input", { placeholder: "The model's output", oninput: fit });
  const chips = el("div.row.layers");
  const chosen = () => input.value.split(/[\s,]+/).filter(Boolean);

  function fit() {
    for (const chip of chips.children) chip.ariaPressed = chosen().includes(chip.textContent);
  }

  function toggle(name) {
    const others = chosen().filter((one) => one !== name && ![one, name].includes(ALL_LAYERS));
    input.value = (chosen().includes(name) ? others : [...others, name]).join(", ");
    fit();
  }

  function offer(names) {
    const chip = (name) => el("button.chip", { type: "button", onclick: () => toggle(name) }, name);
    fill(chips, [ALL_LAYERS, ...names].map(chip));
    fit();
  }

  const element = el("div.field", field("Layers, each a space of its own", input), chips);
  return { element, offer, chosen };
}

/** `spaces` are the stored ones, whose codebooks a bag of audio words can reuse. */
export function modelFields({ data: models, patterns }, spaces) {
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
  const layers = layerField();
  const [inContext, inContextField] = checkbox("Each word inside its sentence");
  const prompt = el("input", { placeholder: "The model's own", autocomplete: "off" });
  const books = spaces.filter(({ arrays }) => arrays.includes("codebook")).map(({ name }) => name);
  const codebook = select([["", "Fit a new one"], ...books]);
  const size = el("input", { type: "number", min: 2, placeholder: "The default" });

  function fitModel() {
    other.required = model.value === OTHER;
    otherField.hidden = !other.required;
    layers.offer(models.find(({ id }) => id === model.value)?.layers ?? []);
  }

  /** The request's fields. What was left alone is left out. */
  const chosen = () => ({
    model: (model.value === OTHER ? other.value.trim() : model.value) || undefined,
    layers: layers.chosen(),
    in_context: inContext.checked || undefined,
    prompt: prompt.value || undefined,
    codebook: codebook.value || undefined,
    codebook_size: size.valueAsNumber || undefined,
  });

  model.addEventListener("change", fitModel);
  fitModel();
  const more = el(
    "div.stack",
    el("div.field", inContextField, el("small.muted", "For a table of word and sentence.")),
    field("Prompt", prompt, "Goes before each text, such as “query: ” for E5."),
    field("Codebook", codebook, "For sounds. Spaces that share one can be compared."),
    field("Codebook size", size),
  );
  return {
    element: el("div.stack", field("Model", model), otherField, layers.element),
    more: el("details", el("summary", "More options"), more),
    chosen,
  };
}
