// A job in a few words, and a table of jobs.

import { address } from "../address.js";
import { el } from "../dom.js";
import { count, label, moment, percent } from "../format.js";
import { scroller, table } from "../widgets.js";

const KINDS = {
  embed: "Extraction",
  rsa: "RSA",
  map: "Mapping",
  fuse: "Fusion",
  compose: "Composition",
  "train-words": "Word vectors",
};

export const kindOf = (job) => KINDS[job.kind] ?? label(job.kind);

const spacesRead = ({ request }) =>
  [request.space, request.spaces].flat().filter((name) => typeof name === "string");

export const titleOf = (job) =>
  job.result?.title ?? job.request.name ?? (spacesRead(job).join(", ") || job.id);

/** What an analysis held its spaces against. An upload's file may have no name to show. */
function inputsOf({ request: { norms, rdms, sets = [], study, subsets = [] } }) {
  const names = [norms, rdms, study, sets]
    .flat()
    .filter(Boolean)
    .map((path) => path.split(/[\\/]/).pop());
  return [...names.filter((name) => !name.startsWith("upload:")), ...subsets].join(", ");
}

export const linkTo = (job, href) =>
  el(
    "span.name",
    el("a", { href }, titleOf(job)),
    inputsOf(job) && el("small.muted", ` ${inputsOf(job)}`),
  );

export function stateTag({ state, progress, result }) {
  const text =
    state === "running" && progress ? `running, ${percent(Math.min(progress, 0.99))}` : state;
  const partly =
    result?.failed > 0 &&
    el("span.tag", { "data-state": "partly" }, `${count(result.failed, "item")} failed`);
  return el("span.row", el("span.tag", { "data-state": state }, text), partly);
}

export function jobTable(jobs) {
  const row = (job) => [
    linkTo(job, address(["jobs", job.id])),
    kindOf(job),
    stateTag(job),
    el("time.muted", moment(job.created)),
  ];
  return scroller("Jobs", table(["Job", "Kind", "State", "Started"], jobs.map(row)));
}
