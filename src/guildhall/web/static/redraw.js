// @ts-check
/** Replaces part of the page, keeping the person's place in it and sliding what moved. */

import { all } from "./dom.js";
import { watchPieces } from "./motion.js";

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();
const NAMED_BY = ["data-keep", "data-pick", "id", "data-load", "data-call", "data-dialog", "name"];

/**
 * @param {HTMLElement} region
 * @param {string} html
 * @returns {boolean} Whether anything changed.
 */
export function redraw(region, html) {
  if (drawn.get(region) === html) return false;
  drawn.set(region, html);
  const focus = selectorFor(region.contains(document.activeElement) && document.activeElement);
  const kept = all("[data-keep]", region).map(keep);
  const playOut = watchPieces(region);
  region.innerHTML = html.trim();
  for (const restore of kept) restore(region);
  if (focus) {
    const successor = all(focus, region)[0];
    if (successor?.hasAttribute("data-pick") && successor.tabIndex < 0) successor.tabIndex = -1;
    successor?.focus({ preventScroll: true });
  }
  region.dispatchEvent(new Event("guildhall:redrawn", { bubbles: true }));
  playOut();
  return true;
}

/** @param {HTMLElement} root */
export async function mountWidgets(root) {
  const own = all("[data-widgets]")[0]?.dataset.widgets?.split(" ") ?? [];
  for (const element of all("[data-widget]", root)) {
    const name = element.dataset.widget ?? "";
    const home = own.includes(name) ? `/games/${document.body.dataset.game}` : "";
    const widget = await import(`${home}/static/widgets/${name}.js`);
    if (element.isConnected) widget.mount(element);
  }
}

/** @param {HTMLElement} region */
export function scrollLogs(region) {
  for (const log of [region, ...all(".side-scroll", region)]) {
    if (log.matches(".side-scroll")) log.scrollTop = log.scrollHeight;
  }
}

/** @param {Element | false | null} element */
function selectorFor(element) {
  const name = element && NAMED_BY.find((attribute) => element.hasAttribute(attribute));
  return element && name ? `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]` : "";
}

/**
 * @param {HTMLElement} old
 * @returns {(region: HTMLElement) => void}
 */
function keep(old) {
  const { scrollLeft, scrollTop } = old;
  const modal = old.matches(":modal");
  return (region) => {
    const fresh = all(selectorFor(old), region)[0];
    if (fresh instanceof HTMLDialogElement) {
      if (modal) fresh.showModal();
    } else if (fresh instanceof HTMLDetailsElement) {
      fresh.open = old.hasAttribute("open");
    } else if (fresh instanceof HTMLInputElement && old instanceof HTMLInputElement) {
      if (["checkbox", "radio"].includes(old.type)) fresh.checked = old.checked;
      else fresh.value = old.value;
    }
    fresh?.scrollTo({ left: scrollLeft, top: scrollTop, behavior: "instant" });
  };
}
