// One job: its progress while it runs, and then what it made.

import { address } from "../address.js";
import { get, poll, post, remove, rights } from "../api.js";
import { el, fill } from "../dom.js";
import { duration, label, moment, whole } from "../format.js";
import { action, back, card, facts, failure, heading, prose } from "../widgets.js";
import { results } from "./results.js";
import { kindOf, stateTag, titleOf } from "./summary.js";

const STAGES = { plan: "Getting ready", encode: "Computing vectors", publish: "Storing the space" };
const INTERRUPTED = "The command that ran this job has stopped. What it finished is kept.";

function progressCard() {
  const [stage, progress, delay] = [el("span"), el("progress", { value: 0 }), el("p.muted")];

  function show(job) {
    const step = job.state === "queued" ? "waiting to start" : job.stage;
    const name = STAGES[step] ?? label(step ?? "finishing");
    stage.textContent = job.total ? `${name}: ${whole(job.done)} of ${whole(job.total)}` : name;
    progress.value = Math.max(progress.value, job.progress);
    fill(delay, prose(job.waiting ?? ""));
  }

  return { element: card("Progress", el("label.field", stage, progress), delay), show };
}

export async function jobView({ parts: [id], signal }) {
  let [job, may] = await Promise.all([get(["jobs", id], {}, signal), rights(signal)]);
  const state = el("div.row", { role: "status", tabindex: -1 });
  const [outlet, outage, outcome] = [el("div"), el("div"), el("div.stack")];
  // These two stand far apart, so that a click meant for Cancel cannot start the job again.
  const [whileRunning, onceEnded] = [el("div.row"), el("div.row")];
  const progress = progressCard();
  let shown;

  function update(changed) {
    job = changed;
    state.focus();
    show();
  }

  const cancel = action("Cancel", outlet, async () =>
    update(await (await remove(["jobs", id])).json()),
  );
  const resume = action("Resume", outlet, async () => update(await post(["jobs", id, "resume"])));
  const retry = action("Run again", outlet, async () => {
    location.hash = address(["jobs", (await post(["jobs", id, "retry"])).id]);
  });
  const forget = action("Delete job", outlet, async () => {
    if (!confirm("Delete this job, with its tables and figures? Its spaces are kept.")) return;
    await remove(["jobs", id, "record"]);
    location.hash = address(["jobs"]);
  });

  function showState() {
    const { finished, error } = job;
    const took = finished && el("span.muted", `after ${duration(job.created, finished)}`);
    const incomplete = job.state !== "succeeded" || job.result?.failed > 0;
    const interrupted = job.state === "interrupted";
    fill(state, stateTag({ ...job, progress: 0 }), took);
    fill(whileRunning, !finished && may.submit && cancel);
    fill(onceEnded, finished && [may.submit && incomplete && retry, may.admin && forget]);
    fill(
      outcome,
      error && failure({ message: error }),
      interrupted && el("div.notice.row", INTERRUPTED, may.admin && el("span.push", resume)),
      finished ? results(job, signal) : progress.element,
    );
  }

  function show() {
    progress.show(job);
    if (job.state !== shown) showState();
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
    heading(titleOf(job), `${kindOf(job)}, started ${moment(job.created)}`, state, whileRunning),
    outage,
    outcome,
    el("details.card", el("summary", "Request"), facts({ job: job.id, ...job.request })),
    outlet,
    onceEnded,
  ];
}
