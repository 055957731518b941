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

export function stateTag({ state, done, total, result }) {
  const text = state === "running" && total ? `running, ${percent(done / total)}` : state;
  const partly =
    result?.failed > 0 &&
    el("span.tag", { "data-state": "partly" }, `${count(result.failed, "item")} failed`);
  return el("span.row", el("span.tag", { "data-state": state }, text), partly);
}

export function jobTable(jobs) {
  const row = (job) => [
    el("a", { href: address(["jobs", job.id]) }, titleOf(job)),
    kindOf(job),
    stateTag(job),
    el("time.muted", moment(job.created)),
  ];
  return scroller("Jobs", table(["Job", "Kind", "State", "Started"], jobs.map(row)));
}
