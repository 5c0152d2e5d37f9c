// @ts-check
/** Replaces part of the page, keeping the person's place in it and sliding what moved. */

import { all, isVisible } from "./dom.js";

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
  const places = new Map(pieces(region).map((piece) => [piece.dataset.piece, placeOf(piece)]));
  region.innerHTML = html.trim();
  for (const restore of kept) restore(region);
  if (focus) {
    const successor = all(focus, region)[0];
    if (successor?.hasAttribute("data-pick") && successor.tabIndex < 0) successor.tabIndex = -1;
    successor?.focus({ preventScroll: true });
  }
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) slide(region, places);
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

/** @param {HTMLElement} region */
const pieces = (region) =>
  all("[data-piece]", region).filter((piece) => piece instanceof HTMLElement && isVisible(piece));

/** @param {Element} element */
function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {HTMLElement} region
 * @param {Map<string | undefined, {x: number, y: number}>} places
 */
function slide(region, places) {
  const timing = { duration: 320, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
  /** @type {Map<Element | null | undefined, {x: number, y: number} | undefined>} */
  const shifts = new Map();
  for (const piece of pieces(region)) {
    const [from, to] = [places.get(piece.dataset.piece), placeOf(piece)];
    shifts.set(piece, from && { x: from.x - to.x, y: from.y - to.y });
  }
  for (const [piece, shift] of shifts) {
    // A piece on a moving piece is already carried along by it.
    const carried = shifts.get(piece?.parentElement?.closest("[data-piece]")) ?? { x: 0, y: 0 };
    if (!shift) {
      if (places.size) piece?.animate({ scale: [0.85, 1] }, timing);
    } else if (Math.hypot(shift.x - carried.x, shift.y - carried.y) > 2) {
      const translate = [`${shift.x - carried.x}px ${shift.y - carried.y}px`, "0 0"];
      piece?.animate({ translate }, { ...timing, composite: "add" });
    }
  }
}
