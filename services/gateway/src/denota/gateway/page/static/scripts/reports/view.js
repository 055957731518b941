// Study reports: the list, and one report in a frame.

import { address } from "../address.js";
import { download, get, getText, localCopy } from "../api.js";
import { el, fill } from "../dom.js";
import { moment } from "../format.js";
import { jobTable, linkTo, titleOf } from "../jobs/summary.js";
import { action, back, card, empty, failure, heading, prose, scroller, table } from "../widgets.js";

export const isReport = (name) => name.endsWith(".html");

export const reportAddress = (job, name) => address(["reports", job.id, name]);

export async function reportsView({ signal }) {
  const { jobs } = await get(["jobs"], { limit: 1000 }, signal);
  const row = (job) => (name) => [
    linkTo(job, reportAddress(job, name)),
    el("a", { href: address(["jobs", job.id]) }, "Tables and figures"),
    el("time.muted", moment(job.finished)),
  ];
  const rows = jobs.flatMap((job) => job.files.filter(isReport).map(row(job)));
  const analyses = jobs.filter((job) => job.result?.results && !job.files.some(isReport));
  return [
    heading("Reports", "Finished studies, and the results of single analyses."),
    card(
      "Studies",
      rows.length
        ? scroller("Studies", table(["Report", "Files", "Finished"], rows))
        : empty(prose("No study has finished yet. `denota study STUDY.toml --out DIR` runs one.")),
    ),
    analyses.length > 0 && card("Analyses", jobTable(analyses)),
  ];
}

export async function reportView({ parts: [id, name = "report.html"], signal }) {
  const file = ["jobs", id, "files", name];
  const [job, html] = await Promise.all([get(["jobs", id], {}, signal), getText(file, signal)]);
  // A frame cannot send the key, so the page fetches the report and puts it there. Both the
  // sandbox and the frame's own policy keep any script in it from running.
  const frame = el("iframe.report", {
    src: "static/report.html",
    sandbox: "allow-same-origin allow-downloads",
    title: "The report",
  });
  const outlet = el("div");

  /** The report's tables need the key too, and no script can answer a click in the frame. */
  async function fetchAhead(link) {
    link.download = decodeURIComponent(link.getAttribute("href"));
    link.removeAttribute("href");
    link.href = await localCopy(["jobs", id, "files", link.download], signal);
  }

  function onload() {
    frame.contentDocument.documentElement.innerHTML = html;
    const links = [...frame.contentDocument.querySelectorAll("a[download]")];
    Promise.all(links.map(fetchAhead)).catch((error) => fill(outlet, failure(error)));
  }

  frame.addEventListener("load", onload, { once: true });
  const save = action("Download", outlet, () => download(file));
  return [
    back("#/reports", "Reports"),
    heading(titleOf(job), `Finished ${moment(job.finished)}`, save),
    outlet,
    frame,
  ];
}
