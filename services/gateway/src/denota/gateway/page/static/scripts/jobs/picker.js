// Choosing files or a folder, by dropping them or through the browser's dialog.

import { el, fill } from "../dom.js";
import { bytes, count } from "../format.js";
import { failure } from "../widgets.js";

/** The [{ path, file }] under a dropped entry. */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const [reader, found] = [entry.createReader(), []];
  for (;;) {
    // A reader gives a folder's entries a hundred at a time.
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found.flat();
    found.push((await Promise.all(batch.map(walk))).flat());
  }
}

const named = (file) => ({ path: file.webkitRelativePath || file.name, file });

async function dropped({ items }) {
  const files = [...items]
    .filter((item) => item.kind === "file")
    .map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? walk(entry) : named(item.getAsFile());
    });
  return (await Promise.all(files)).flat();
}

/** Calls `onChoice` with [{ path, file }]. */
export function picker(onChoice) {
  const chosen = el("p.chosen", { role: "status" }, "Drop files, a folder or an archive here");

  function choose(files) {
    if (!files.length) return;
    const what = files.length === 1 ? files[0].path : count(files.length, "file");
    fill(chosen, el("b", what), `, ${bytes(files.reduce((sum, { file }) => sum + file.size, 0))}`);
    onChoice(files);
  }

  function chooser(text, attributes) {
    const onchange = () => choose([...input.files].map(named));
    const input = el("input", { type: "file", hidden: true, onchange, ...attributes });
    return [el("button", { type: "button", onclick: () => input.click() }, text), input];
  }

  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
  };
  const zone = el(
    "div.drop",
    { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) },
    chosen,
    el(
      "div.row",
      chooser("Choose files", { multiple: true }),
      chooser("Choose a folder", { webkitdirectory: true }),
    ),
  );
  zone.addEventListener("drop", (event) => {
    dropped(event.dataTransfer).then(choose, (error) => fill(chosen, failure(error)));
  });
  return zone;
}
