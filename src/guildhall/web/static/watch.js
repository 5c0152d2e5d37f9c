// @ts-check
/** Draws the workshop again whenever the watched pack is saved. */

import { all, toast } from "./dom.js";
import "./exports.js";
import "./studies.js";

const PAUSE = 500;

async function follow() {
  const [old] = all(".workshop");
  if (document.hidden || (await (await fetch("/watch/stamp")).json()) === old.dataset.stamp) return;
  const response = await fetch("/watch");
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [fresh] = all(".workshop", page);
  keepStudy(old, fresh);
  old.replaceWith(fresh);
  document.title = page.title;
  dispatchEvent(new PageTransitionEvent("pageshow"));
  toast("watch-news", `Saved. ${all("#verdict")[0].textContent?.trim()}.`);
}

/** A study under way, or its findings, outlasts a save. @param {Element} old @param {Element} fresh */
function keepStudy(old, fresh) {
  const [kept] = all(".workshop-lab:has([data-running]:not([hidden]), [data-result]:not([hidden]))", old);
  const [blank] = all(".workshop-lab", fresh);
  if (!kept) return;
  if (!blank) return fresh.append(kept);
  all("[name=pack]", kept)[0].replaceWith(all("[name=pack]", blank)[0]);
  blank.replaceWith(kept);
}

for (;;) {
  await new Promise((wake) => setTimeout(wake, PAUSE));
  await follow().catch(() => {}); // The server may be restarting.
}
