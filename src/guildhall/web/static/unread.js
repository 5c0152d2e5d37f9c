// @ts-check
/** Marks what was said since this browser last had the chat in view. */

import { all, byId } from "./dom.js";

const chat = byId("chat");
const STORED = `guildhall-read-${byId("main").dataset.table}`;
const stored = () => Number(localStorage.getItem(STORED));
let [onScreen, watching] = [false, false];
/** What the "New" line stands after. It stays while the person reads. */
let readBefore = stored();

export function markUnread() {
  const lines = all("[data-said]", chat);
  const after = (time = 0) => lines.filter((line) => Number(line.dataset.said) > time);
  const latest = Number(lines.at(-1)?.dataset.said ?? 0);
  if (!onScreen || document.hidden) readBefore = stored();
  else if (latest > stored()) {
    // What is said under the person's eyes is not marked.
    if (readBefore === stored() && watching) readBefore = latest;
    localStorage.setItem(STORED, String(latest));
  }
  watching = onScreen && !document.hidden;
  const [unread, [first]] = [after(stored()), after(readBefore)];
  for (const line of lines) {
    line.toggleAttribute("data-unread", unread.includes(line));
    line.toggleAttribute("data-first-new", line === first);
  }
}

new IntersectionObserver((changes) => {
  onScreen = changes.at(-1)?.isIntersecting ?? false;
  markUnread();
}).observe(chat);
document.addEventListener("visibilitychange", markUnread);
