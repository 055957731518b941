// The form that stores a file of vectors as a space.

import { el } from "../dom.js";
import { tableChoices } from "../jobs/choices.js";
import { naming } from "../jobs/naming.js";
import { jobForm } from "../jobs/sending.js";
import { card, checkbox, field, select } from "../widgets.js";
import { FORMATS } from "./export.js";

export function importForm(may, signal) {
  const name = naming("space", may);
  const onchange = () => input.files.length && name.suggest(input.files[0].name);
  const input = el("input", { type: "file", required: true, onchange });
  const format = select([["", "As the file's ending says"], ...FORMATS]);
  const [keepFirst, keepFirstField] = checkbox("Keep the first row of a repeated key");
  const choices = tableChoices(["header", "decimal", "summary_rows", "columns"]);

  async function prepare() {
    const [file] = input.files;
    const reading = { format: format.value || null, keep_first: keepFirst.checked };
    const asked = { ...name.chosen(), ...reading, ...choices.chosen() };
    await name.checkFree(asked);
    const request = (source) => ({ kind: "import", ...asked, source: `${source}/${file.name}` });
    return { title: asked.name, files: [{ path: file.name, file }], request };
  }

  const fields = [
    field("Vector file", input),
    name.element,
    field("Format", format),
    keepFirstField,
    choices.element,
  ];
  return card("Import vectors", jobForm("Import", fields, prepare, signal));
}
