// The newest jobs, beside the form for another.

import { get, poll } from "../api.js";
import { el, fill } from "../dom.js";
import { card, empty, failure, heading } from "../widgets.js";
import { extractionForm } from "./form.js";
import { jobTable } from "./summary.js";

export async function jobsView({ signal }) {
  const [listed, outage] = [el("div"), el("div")];
  let shown;

  async function refresh() {
    const { jobs } = await get(["jobs"], {}, signal);
    const states = String(jobs.map(({ id, state, done }) => [id, state, done]));
    if (states !== shown) fill(listed, jobs.length ? jobTable(jobs) : empty("No jobs yet."));
    shown = states;
    return jobs.every((job) => job.finished) ? 10 : 2;
  }

  const [models, pause] = await Promise.all([get(["models"], {}, signal), refresh()]);
  poll(refresh, pause, signal, (error) => fill(outage, error && failure(error)));
  return [
    heading("Jobs", "Turn photos, sounds and texts into vectors."),
    el("div.split", extractionForm(models, signal), card("Recent jobs", outage, listed)),
  ];
}
