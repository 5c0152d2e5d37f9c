// @ts-check
/** Tells a screen reader what happened. */

import { byId, make } from "./dom.js";

const KEPT = 20;

/** Each message is a new node, so that none cuts off the last and a repeat is still read.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcer");
  log.append(make("p", {}, text.replace(/\s+/g, " ").trim()));
  while (log.childElementCount > KEPT) log.firstElementChild?.remove();
}

/** What one seat was told must not stay in the page for the next at the same screen. */
export function forgetAnnouncements() {
  byId("announcer").replaceChildren();
}
