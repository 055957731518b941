// The part of the extraction form that says what to read: the files, and any manifest among them.

import { el, fill } from "../dom.js";
import { whole } from "../format.js";
import { field, select } from "../widgets.js";
import { picker } from "./picker.js";

const MAX_FILES = 10_000;
const TABLE = /\.(csv|tsv|xlsx|xls|ods)$/i;
const ARCHIVE = /\.(zip|tar|tgz|tar\.\w+)$/i;

/** As on the command line, a key is a path inside the chosen folder. */
function insideFolder(files) {
  const top = `${files[0].path.split("/")[0]}/`;
  if (!files.every(({ path }) => path.startsWith(top))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(top.length), file }));
}

/** The field for a manifest, if there can be one, and a function that finds it in what is sent. */
function manifestChoice(files) {
  if (files.length === 1 && ARCHIVE.test(files[0].path)) {
    const typed = el("input", { placeholder: "None: use every file", autocomplete: "off" });
    const hint = "Its path inside the archive, such as items.csv.";
    return [field("Manifest", typed, hint), () => typed.value.trim()];
  }
  const tables = files.flatMap(({ path }, place) => (TABLE.test(path) ? [[place, path]] : []));
  const listed = select([["", "None: use every file"], ...tables]);
  const offered = files.length > 1 && tables.length > 0;
  return [offered && field("Manifest", listed), (sent) => listed.value && sent[listed.value].path];
}

/** Calls `onChoice` with the path of the first file. */
export function sourceFields(onChoice) {
  const place = el("div");
  let [files, manifestIn] = [[], null];

  function choose(picked) {
    const [shown, find] = manifestChoice(picked);
    [files, manifestIn] = [picked, find];
    fill(place, shown);
    onChoice(files[0].path);
  }

  /** A concept is named for its folder, which may be the chosen one, so that is kept for it. */
  function chosen(byConcept) {
    if (!files.length) throw new Error("Choose some files first.");
    if (files.length > MAX_FILES)
      throw new Error(`Send more than ${whole(MAX_FILES)} files as a zip or tar archive.`);
    const sent = byConcept ? files : insideFolder(files);
    return { files: sent, manifest: manifestIn(sent) || null };
  }

  return { element: el("div.stack", picker(choose), place), chosen };
}
