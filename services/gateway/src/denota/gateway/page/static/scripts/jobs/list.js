// The jobs, newest first and a page at a time, beside the form for another.

import { get, poll, rights } from "../api.js";
import { el, fill } from "../dom.js";
import { action, card, damage, empty, failure, heading } from "../widgets.js";
import { extractionForm } from "./form.js";
import { jobTable } from "./summary.js";

async function jobList(signal) {
  const [listed, outage] = [el("div.stack"), el("div")];
  // The cursors of the pages that the user has gone back through.
  let [trail, shown] = [[], null];

  async function turnTo(cursors) {
    trail = cursors;
    await refresh();
  }

  async function refresh() {
    const asked = trail;
    const { jobs, next, damaged } = await get(["jobs"], { before: asked.at(-1) }, signal);
    const states = String(jobs.map(({ id, state, progress }) => [id, state, progress]));
    if (asked === trail && states !== shown) {
      const newer = asked.length > 0 && action("Newer", outage, () => turnTo(asked.slice(0, -1)));
      const older = next && action("Older", outage, () => turnTo([...asked, next]));
      const content = jobs.length ? jobTable(jobs) : empty("No jobs yet.");
      fill(listed, damage(damaged), content, el("div.row", newer, older));
      shown = states;
    }
    return jobs.every((job) => job.finished) ? 10 : 2;
  }

  poll(refresh, await refresh(), signal, (error) => fill(outage, error && failure(error)));
  return card("Recent jobs", outage, listed);
}

export async function jobsView({ signal }) {
  const [listed, may, models, { spaces }] = await Promise.all([
    jobList(signal),
    rights(signal),
    get(["models"], {}, signal),
    get(["spaces"], {}, signal),
  ]);
  return [
    heading("Jobs", "Turn photos, sounds and texts into vectors."),
    may.submit
      ? el("div.split", extractionForm(models, spaces, may, signal), listed)
      : [el("p.notice", "This key can read, but cannot start jobs."), listed],
  ];
}
