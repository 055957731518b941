// Forms that upload files and start a job. The upload shows above every view, so users can move on.

import { address } from "../address.js";
import { post, upload } from "../api.js";
import { el, fill } from "../dom.js";
import { quoted } from "../format.js";
import { guarded, prose } from "../widgets.js";

const tray = document.getElementById("uploads");

addEventListener("beforeunload", (event) => {
  if (tray.querySelector("progress")) event.preventDefault();
});

/**
 * Upload [{ path, file }], and start the job that `request(source)` describes. The job's page
 * opens if `isAwaited()` still holds by then; otherwise a link to it, or the refusal, stays.
 */
async function send({ title, files, request }, isAwaited) {
  const stop = new AbortController();
  const button = (text, onclick) => el("button.push", { type: "button", onclick }, text);
  const cancel = button("Cancel upload", () => stop.abort());
  const dismiss = button("Dismiss", () => row.remove());
  const progress = el("progress", { value: 0, "aria-label": "Uploading" });
  const row = el("div.row", el("span", `Uploading ${quoted(title)}`), progress, cancel);
  tray.querySelectorAll(".error").forEach((earlier) => earlier.remove());
  tray.append(row);
  try {
    const source = await upload(files, (share) => (progress.value = share), stop.signal);
    cancel.remove();
    const href = address(["jobs", (await post(["jobs"], request(source))).id]);
    const link = el("a", { href, onclick: () => row.remove() }, "See the job");
    fill(row, el("span", { role: "status" }, `${quoted(title)} has started.`), link, dismiss);
    if (!isAwaited()) return;
    row.remove();
    location.hash = href;
  } catch (error) {
    if (stop.signal.aborted) return row.remove();
    row.classList.add("error");
    const refusal = [`${quoted(title)} was not started. `, prose(error.message)];
    fill(row, el("span", { role: "alert" }, refusal), dismiss);
  }
}

/**
 * `prepare()` gives what `send` takes. It must read the fields at once, before it waits for
 * anything, so that later edits do not reach the job.
 */
export function jobForm(verb, fields, prepare, signal) {
  const [start, outlet] = [el("button.primary", verb), el("div")];
  let edited;

  async function submit() {
    edited = false;
    await send(await prepare(), () => !edited && !signal.aborted);
  }

  const edit = () => (edited = true);
  const handlers = { onsubmit: guarded(start, outlet, submit), oninput: edit, ondrop: edit };
  return el("form.stack", handlers, fields, start, outlet);
}
