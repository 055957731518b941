// One job: its progress while it runs, and then what it made.

import { address } from "../address.js";
import { get, poll, post, remove } from "../api.js";
import { el, fill } from "../dom.js";
import { duration, label, moment, whole } from "../format.js";
import { action, back, card, facts, failure, heading } from "../widgets.js";
import { results } from "./results.js";
import { kindOf, stateTag, titleOf } from "./summary.js";

const STAGES = { plan: "Getting ready", encode: "Computing vectors", publish: "Storing the space" };

export async function jobView({ parts: [id], signal }) {
  let job = await get(["jobs", id], {}, signal);
  const [state, outlet, outage, outcome] = [
    el("div.row", { role: "status" }),
    el("div"),
    el("div"),
    el("div.stack"),
  ];
  const [controls, stage, progress] = [el("div.row"), el("span"), el("progress")];
  const running = card("Progress", el("label.field", stage, progress));
  let shown;

  const cancel = action("Cancel", outlet, async () => {
    job = await (await remove(["jobs", id])).json();
    show();
  });
  const retry = action("Run again", outlet, async () => {
    location.hash = address(["jobs", (await post(["jobs", id, "retry"])).id]);
  });

  function show() {
    const name = STAGES[job.stage] ?? label(job.stage ?? "finishing");
    stage.textContent = job.total ? `${name}: ${whole(job.done)} of ${whole(job.total)}` : name;
    if (job.total) progress.value = job.done / job.total;
    else progress.removeAttribute("value");
    if (job.state !== shown) {
      const took = job.finished && el("span.muted", `after ${duration(job.created, job.finished)}`);
      fill(state, stateTag({ ...job, total: 0 }), took);
      fill(
        controls,
        job.finished ? (job.state !== "succeeded" || job.result?.failed > 0) && retry : cancel,
      );
      fill(
        outcome,
        job.finished ? [job.error && failure({ message: job.error }), results(job)] : running,
      );
    }
    shown = job.state;
    return job.finished ? 0 : 0.5;
  }

  async function refresh() {
    const fresh = await get(["jobs", id], {}, signal);
    // A cancellation may have overtaken this answer.
    if (!job.finished) job = fresh;
    return show();
  }

  poll(refresh, show(), signal, (error) => fill(outage, error && failure(error)));
  return [
    back("#/jobs", "Jobs"),
    heading(titleOf(job), `${kindOf(job)}, started ${moment(job.created)}`, state, controls),
    outage,
    outlet,
    outcome,
    el("details.card", el("summary", "Request"), facts({ job: job.id, ...job.request })),
  ];
}
