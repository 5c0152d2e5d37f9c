// @ts-check
/** Plays out a change of the board: pieces travel and dice tumble. A tap skips to the end. */

import { all, isVisible } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */

const SLIDE = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.2, 1)" };
const TRAVEL = { ...SLIDE, duration: 600 };
const TUMBLE = { rotate: ["-400deg", "25deg", "0deg"], scale: [0.4, 1.2, 1] };
/** @type {Set<Animation>} */
const playing = new Set();

addEventListener("click", () => playing.forEach((animation) => animation.finish()), true);

/**
 * Notes where everything is. Call what it returns once the region has been redrawn.
 * @param {HTMLElement} region
 */
export function watchPieces(region) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const places = new Map(pieces(region).map((piece) => [piece.dataset.piece, placeOf(piece)]));
  const rolls = new Set(all("[data-roll]", region).map((die) => die.dataset.roll));
  const drawn = region.childElementCount > 0;
  return () => {
    if (!drawn) return;
    slide(region, places);
    for (const die of all("[data-roll]", region)) {
      if (!rolls.has(die.dataset.roll)) animate(die, TUMBLE, { ...TRAVEL, easing: "ease-out" });
    }
  };
}

/** @param {HTMLElement} region */
const pieces = (region) => all("[data-piece]", region).filter(isVisible);

/** @param {Element} element */
function placeOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

/** @type {(element: Element, ...how: Parameters<Element["animate"]>) => void} */
function animate(element, ...how) {
  const animation = element.animate(...how);
  playing.add(animation);
  animation.onfinish = animation.oncancel = () => playing.delete(animation);
}

/**
 * @param {HTMLElement} region
 * @param {Map<string | undefined, Point>} places
 */
function slide(region, places) {
  // A piece that outlasted the redraw may still be on its way, and must be measured at rest.
  for (const animation of playing) {
    const { target } = /** @type {KeyframeEffect} */ (animation.effect);
    if (region.contains(target) && target?.hasAttribute("data-piece")) animation.finish();
  }
  const sources = new Map(places);
  for (const place of all("[data-place]", region).filter(isVisible)) {
    sources.set(place.dataset.place, placeOf(place));
  }
  /** @type {Map<HTMLElement, Point | undefined>} */
  const shifts = new Map();
  for (const piece of pieces(region)) {
    const { piece: name, from: source } = piece.dataset;
    const [from, to] = [places.get(name) ?? sources.get(source), placeOf(piece)];
    shifts.set(piece, from && { x: from.x - to.x, y: from.y - to.y });
  }
  for (const [piece, shift] of shifts) {
    // A piece on a moving piece is already carried along by it.
    const carrier = /** @type {HTMLElement} */ (piece.parentElement?.closest("[data-piece]"));
    const carried = shifts.get(carrier) ?? { x: 0, y: 0 };
    if (!shift) {
      const entrance = piece instanceof HTMLElement ? { scale: [0.85, 1] } : { opacity: [0, 1] };
      if (places.size) animate(piece, entrance, SLIDE);
    } else if (Math.hypot(shift.x - carried.x, shift.y - carried.y) > 2) {
      const { x, y } = inOwnUnits(piece, { x: shift.x - carried.x, y: shift.y - carried.y });
      const timing = places.has(piece.dataset.piece) ? SLIDE : TRAVEL;
      animate(piece, { translate: [`${x}px ${y}px`, "0 0"] }, { ...timing, composite: "add" });
    }
  }
}

/**
 * Inside an SVG, a pixel is a unit of the parent's coordinates.
 * @param {Element} piece
 * @param {Point} shift
 */
function inOwnUnits({ parentElement: parent }, { x, y }) {
  const matrix = parent instanceof SVGGraphicsElement && parent.getScreenCTM()?.inverse();
  return matrix ? { x: matrix.a * x + matrix.c * y, y: matrix.b * x + matrix.d * y } : { x, y };
}
