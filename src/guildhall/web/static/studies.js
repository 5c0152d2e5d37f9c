// @ts-check
/** A study in the workshop. It runs for as long as its request stays open. */

import { all, hit } from "./dom.js";

/** @type {AbortController | null} */
let running = null;

/** @param {string} name */
const part = (name) => all(`.workshop-lab [data-${name}]`)[0];

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("data-study")) return;
  event.preventDefault();
  if (running) return;
  running = new AbortController();
  const body = new FormData(form, event.submitter);
  showRunning(true, "");
  advance({ stage: "Starting" });
  part("cancel").focus();
  let outcome = "The server stopped before the study ended. Try again.";
  try {
    const headers = { Accept: "application/json" };
    const response = await fetch(form.action, { method: "POST", body, headers, signal: running.signal });
    if (!response.ok) outcome = (await response.json()).reason;
    else {
      for await (const news of messages(response)) {
        if (news.stage) advance(news);
        else outcome = news.reason ?? showStudy(news);
      }
    }
  } catch {
    if (running.signal.aborted) outcome = "Cancelled.";
  }
  running = null;
  const lostFocus = document.activeElement === part("cancel");
  showRunning(false, outcome);
  if (lostFocus) event.submitter?.focus();
});

document.addEventListener("click", (event) => hit(event, "[data-cancel]") && running?.abort());

/** @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (unread + chunk.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const text of events) yield JSON.parse(text.slice("data: ".length));
  }
}

/** @param {boolean} on @param {string} outcome */
function showRunning(on, outcome) {
  part("idle").hidden = on;
  part("running").hidden = !on;
  part("outcome").textContent = outcome;
}

/** @param {{stage: string, done?: number, games?: number}} news */
function advance({ stage, done = 0, games = 0 }) {
  const bar = /** @type {HTMLProgressElement} */ (all("progress", part("running"))[0]);
  part("stage").textContent = games ? `${stage}: ${done} of ${games} games` : `${stage}…`;
  if (games) bar.value = done / games;
  else bar.removeAttribute("value");
}

/** @param {{page: string, sections: string, name: string}} study */
function showStudy({ page, sections, name }) {
  const save = /** @type {HTMLAnchorElement} */ (part("save"));
  URL.revokeObjectURL(save.href);
  save.href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  save.download = name;
  all(".study", part("result"))[0].innerHTML = sections;
  part("result").hidden = false;
  part("result").focus({ preventScroll: true });
  part("result").scrollIntoView();
  return "The study is done.";
}
