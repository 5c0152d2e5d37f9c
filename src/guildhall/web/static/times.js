// @ts-check
/** Words the server's times in the reader's own zone, and counts down by the server's clock. */

import { all } from "./dom.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
/** How far the server is ahead of this device, once known. @type {number | undefined} */
let ahead;

/** @param {number} [now] The server's time. Without it, the device's own will have to do. */
export function setClock(now) {
  ahead = now === undefined ? (ahead ?? 0) : now - Date.now() / 1000;
  showTimes();
}

export function showTimes() {
  if (ahead === undefined) return;
  const now = Date.now() / 1000 + ahead;
  for (const time of all("[data-at]:is(time, option)")) say(time, when(Number(time.dataset.at), now));
  for (const time of all("time[data-until]")) {
    const seconds = Number(time.dataset.until) - now;
    say(time, seconds < 0 ? "Overdue" : `${left(seconds)} left`);
    time.parentElement?.classList.toggle("overdue", seconds < MINUTE);
  }
  for (const part of all("#status [data-after]")) part.hidden = now < Number(part.dataset.after);
  for (const part of all("#seats [data-before]")) part.hidden = now > Number(part.dataset.before);
}

/**
 * @param {HTMLElement} element
 * @param {string} text
 */
function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Rounded down, so that it never promises more than there is. @param {number} seconds */
function left(seconds) {
  const whole = (unit = 1, within = Infinity) => Math.floor((seconds % within) / unit);
  if (seconds >= DAY) return `${whole(DAY)}d ${whole(HOUR, DAY)}h`;
  if (seconds >= HOUR) return `${whole(HOUR)}h ${whole(MINUTE, HOUR)}m`;
  return seconds >= 2 * MINUTE ? `${whole(MINUTE)} min` : `${whole()} s`;
}

const CLOCK = /** @type {const} */ ({ hour: "numeric", minute: "2-digit" });
const today = new Intl.DateTimeFormat([], CLOCK);
const otherDay = new Intl.DateTimeFormat([], { weekday: "short", day: "numeric", month: "short", ...CLOCK });

/**
 * @param {number} time
 * @param {number} now
 */
function when(time, now) {
  const [date, current] = [new Date(1000 * time), new Date(1000 * now)];
  return (date.toDateString() === current.toDateString() ? today : otherDay).format(date);
}
