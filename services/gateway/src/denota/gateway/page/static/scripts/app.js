// Shows the view that the address names.

import { currentAddress } from "./address.js";
import { el, fill } from "./dom.js";
import { entailmentView } from "./entailment/view.js";
import { jobView } from "./jobs/detail.js";
import { jobsView } from "./jobs/list.js";
import { onNewKey } from "./key.js";
import { phrasesView } from "./phrases/view.js";
import { reportsView, reportView } from "./reports/view.js";
import { spaceView } from "./spaces/detail.js";
import { spacesView } from "./spaces/list.js";
import "./theme.js";
import { failure, heading, waiting } from "./widgets.js";

// Each section's view, then its view of one thing. A view gets { parts, query, signal }, and the
// signal is aborted when the user leaves it.
const VIEWS = new Map([
  ["entailment", [entailmentView]],
  ["phrases", [phrasesView]],
  ["jobs", [jobsView, jobView]],
  ["spaces", [spacesView, spaceView]],
  ["reports", [reportsView, reportView]],
]);

const main = document.querySelector("main");
let visit;

async function render(signal) {
  const {
    parts: [first, ...parts],
    query,
  } = currentAddress();
  const section = first || "entailment";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === `#/${section}` ? "page" : null;
  }
  const view = VIEWS.get(section)?.[parts[0] ? 1 : 0];
  if (!view) throw new Error("There is nothing at this address.");
  return view({ parts, query, signal });
}

async function show() {
  const arriving = !visit;
  visit?.abort();
  const { signal } = (visit = new AbortController());
  fill(main, waiting("Loading"));
  const content = await render(signal).catch((error) => [
    heading("This cannot be shown"),
    failure(error),
    el("p", el("button", { onclick: show }, "Try again")),
  ]);
  if (signal.aborted) return;
  fill(main, content);
  const title = main.querySelector("h1");
  document.title = `${title.textContent} · Denota`;
  if (!arriving) title.focus();
}

addEventListener("hashchange", show);
onNewKey(show);
show();
