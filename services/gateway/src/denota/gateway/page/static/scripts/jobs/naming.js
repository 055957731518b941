// The name under which a job will store a space.

import { get } from "../api.js";
import { el } from "../dom.js";
import { quoted } from "../format.js";
import { checkbox, field } from "../widgets.js";

const NAME_PATTERN = String.raw`[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+\-]*`;

function nameFor(path) {
  const stem = path.split("/")[0].replace(/(\.tar)?\.\w+$/, "");
  return stem.replace(/[^\p{L}\p{M}\p{N}_.+-]+/gu, "-").replace(/^[.+-]+|-+$/g, "");
}

/** The fields for the name of a `thing`, and for replacing one, which only an admin key can do. */
export function naming(thing, may, value = "") {
  const input = el("input", {
    required: true,
    value,
    pattern: NAME_PATTERN,
    title: "Letters, digits and _ . + -",
    autocomplete: "off",
  });
  const replacing = `Replace a ${thing} of this name`;
  const [replace, replaceField] = checkbox(replacing);
  const element = el(
    "fieldset.stack",
    field(`Name of the ${thing}`, input),
    may.admin && replaceField,
  );
  let suggested = value;

  /** Name it after a file or folder, unless the user has typed a name. */
  function suggest(path) {
    if (input.value === suggested) input.value = suggested = nameFor(path);
  }

  /**
   * Refuse a taken name before any upload, as the server would after it. `clashes` picks the
   * spaces that the job would store over, and `replaceable` those that it may.
   */
  async function checkFree({ name, replace }, { clashes, replaceable = () => true } = {}) {
    const { spaces } = await get(["spaces"]);
    const held = spaces.filter(clashes ?? ((space) => space.name === name));
    const other = held.find((space) => !replaceable(space));
    if (other) throw new Error(`${quoted(other.name)} is not a ${thing}. Choose another name.`);
    if (replace || !held.length) return;
    const or = may.admin ? `, or tick ${quoted(replacing)}` : "";
    throw new Error(
      `A ${thing} is already named ${quoted(held[0].name)}. Choose another name${or}.`,
    );
  }

  const chosen = () => ({ name: input.value.normalize(), replace: replace.checked });
  return { element, suggest, chosen, checkFree };
}
