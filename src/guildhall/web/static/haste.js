// @ts-check
/**
 * Input meant for one prompt never answers the next. After a tap that answers or opens something,
 * a small shield lies under the finger for a moment, on this page or the next. Taps elsewhere
 * count at once. A second Enter is dropped likewise, unless another key came between.
 */

import { hit, make } from "./dom.js";
import { lower, raise } from "./overlay.js";

// In milliseconds: a double tap; the time to notice a new prompt; how long a finger hovers.
const [DOUBLE, NOTICING, HOVERING] = [480, 250, 2000];
const LAST_TAP = "guildhall-last-tap";
const ANSWERS = `a[href], form button, dialog, #cancel, [data-pick], [data-move], [data-moves],
  [data-undo], [data-lift], [data-guide], [data-call], [data-load], [data-dialog], [data-close],
  [data-enlarge], [data-drawer]`;
const REPEATS = "[data-repeat], [data-step], [data-zoom], input, select, textarea, label";

const shield = make("div", { className: "tap-shield", hidden: true });
/** @type {{x: number, y: number, at: number}} */
let tap = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? '{"at": 0}');
let [entered, deafUntil, lifting] = [0, 0, 0];

/** @param {number} until When the shield may go, if that is later than a double tap. */
function cover(until = 0) {
  const left = Math.min(DOUBLE, Math.max(tap.at + DOUBLE, until) - Date.now());
  if (left <= 0) return;
  Object.assign(shield.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  shield.hidden = false;
  raise(shield);
  clearTimeout(lifting);
  lifting = setTimeout(() => {
    shield.hidden = true;
    lower(shield);
  }, left);
}

/** On a slow line the next prompt comes late, just as an impatient finger falls again. */
export function promptChanged() {
  const now = Date.now();
  if (now - tap.at < HOVERING) cover(now + NOTICING);
  if (now - entered < HOVERING) deafUntil = Math.max(deafUntil, now + NOTICING);
}

for (const kind of ["pointerdown", "mousedown", "click", "contextmenu"]) {
  shield.addEventListener(kind, (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
}

addEventListener("click", (event) => {
  // A click with no count comes from a key, a script or a screen reader.
  if (!event.detail || event.target === shield) return;
  const guarded = hit(event, REPEATS) === null && answers(event);
  tap = { x: event.clientX, y: event.clientY, at: guarded ? Date.now() : 0 };
  [entered, deafUntil] = [0, 0];
  sessionStorage.setItem(LAST_TAP, JSON.stringify(tap));
  cover();
}, true);

/** A dialog counts only when its backdrop is hit, not a plain button inside. @param {Event} event */
function answers(event) {
  const answer = hit(event, ANSWERS);
  return answer !== null && (answer === event.target || !answer.matches("dialog"));
}

addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || hit(event, REPEATS)) {
    [entered, deafUntil] = [0, 0];
  } else if (Date.now() < deafUntil || (event.repeat && entered)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (answers(event)) {
    [entered, deafUntil] = [Date.now(), Date.now() + DOUBLE];
  }
}, true);

cover();
