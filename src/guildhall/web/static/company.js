// @ts-check
/** What changes at a table with no move: the time left, who is here, and unread talk. */

import { refreshSheet } from "./dialogs.js";
import { all, byId, call } from "./dom.js";
import { sayHere } from "./frames.js";
import { showTimes, setClock } from "./times.js";
import { markUnread } from "./unread.js";

const EVERY = 10_000;
const QUESTIONS = '[data-status="turn"] #headline, #status [data-call$="/return"], #takeback, #seats .seat-name';
const main = byId("main");
/** @type {boolean[]} */
let here = [];
/** @type {(string | null)[]} */
let asking = [];
let timer = 0;
const isSolo = () => !all("#seats [data-seat]").length;

/** Only a page in view counts as present, so a tab in the background still gets its notice. */
async function report() {
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(report, EVERY);
  if (isSolo()) return setClock();
  if (!document.hidden && sayHere()) return;
  try {
    const address = `/tables/${main.dataset.table}/presence`;
    hear(await (await call("PUT", address, { in_view: !document.hidden })).json());
  } catch {
    setClock(); // The table's own script says that the connection is lost.
  }
}

/** @param {{here: boolean[], now: number}} answer */
function hear(answer) {
  here = answer.here;
  setClock(answer.now);
  show();
  if (all("#sheet[open] .menu-seats").length) refreshSheet().catch(() => {});
}

function show() {
  for (const seat of all("#seats [data-seat]")) {
    seat.toggleAttribute("data-here", here[Number(seat.dataset.seat)] ?? false);
  }
  showTimes();
  markUnread();
}

/** A page that has drawn a new question for its player says so, and no notice is sent. */
function follow() {
  show();
  const questions = all(QUESTIONS).map((part) => part.textContent);
  if (!timer || questions.some((question) => !asking.includes(question))) report();
  asking = questions;
}

new MutationObserver(follow).observe(main, { attributeFilter: ["data-stamp"] });
document.addEventListener("visibilitychange", report);
document.addEventListener("guildhall:here", (event) => hear(/** @type {CustomEvent} */ (event).detail));
document.addEventListener("guildhall:sheet", showTimes);
addEventListener("pagehide", () => {
  if (isSolo()) return;
  const body = JSON.stringify({ in_view: false });
  const request = { method: "PUT", body, headers: { "Content-Type": "application/json" } };
  fetch(`/tables/${main.dataset.table}/presence`, { ...request, keepalive: true }).catch(() => {});
});
setInterval(showTimes, 1000);
follow();
