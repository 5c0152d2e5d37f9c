// @ts-check
/**
 * Pans and zooms the `<svg>` in an element that has an id: by drag, pinch, wheel and keys.
 * Buttons in it with `data-zoom="FACTOR"` or `data-pan-to="X Y"` do the same, and so does a
 * `data-pan-to` button elsewhere whose `aria-controls` names it. The zoom outlasts a redraw, and
 * so does the pan until the server moves the `viewBox`.
 */

import { all } from "../dom.js";

/** @typedef {{x: number, y: number, zoom: number, given: string}} Camera */

const [FURTHEST, NEAREST, SLOP] = [0.12, 3, 6];
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Map<string, Camera>} */
const cameras = new Map();

/** @type {WeakSet<Element>} */
const mounted = new WeakSet();

// Before the pieces are measured, or a panned map would seem to have moved them all.
document.addEventListener("guildhall:redrawn", ({ target }) => {
  for (const map of all("[data-widget=panzoom]", /** @type {HTMLElement} */ (target))) mount(map);
});

/** @param {HTMLElement} element */
export function mount(element) {
  if (mounted.has(element)) return;
  mounted.add(element);
  const svg = /** @type {SVGSVGElement} */ (element.querySelector("svg"));
  const given = svg.getAttribute("viewBox") ?? "";
  const [left, top, width, height] = given.split(" ").map(Number);
  const before = cameras.get(element.id);
  const home = { x: left + width / 2, y: top + height / 2, zoom: before?.zoom ?? 1, given };
  const camera = before?.given === given ? before : home;
  cameras.set(element.id, camera);

  const draw = () => {
    const [across, down] = [width / camera.zoom, height / camera.zoom];
    svg.setAttribute("viewBox", `${camera.x - across / 2} ${camera.y - down / 2} ${across} ${down}`);
  };
  const scale = () => svg.getScreenCTM()?.a ?? 1;

  /** @type {(right: number, down: number) => void} In pixels. */
  const pan = (right, down) => {
    camera.x += right / scale();
    camera.y += down / scale();
    draw();
  };

  /** @type {(factor: number, about?: {x: number, y: number}) => void} `about` stays put. */
  const zoom = (factor, about) => {
    const box = svg.getBoundingClientRect();
    const right = about ? about.x - box.x - box.width / 2 : 0;
    const down = about ? about.y - box.y - box.height / 2 : 0;
    pan(right, down);
    camera.zoom = Math.min(NEAREST, Math.max(FURTHEST, camera.zoom * factor));
    draw();
    pan(-right, -down);
  };

  followPointers(svg, pan, zoom);
  svg.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), event);
  });
  svg.addEventListener("keydown", (event) => {
    if (event.target !== svg || event.ctrlKey || event.metaKey) return;
    if (event.key in ARROWS) pan(ARROWS[event.key][0] * 60, ARROWS[event.key][1] * 60);
    else if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  });
  const controls = `#${element.id} button, [data-pan-to][aria-controls="${element.id}"]`;
  for (const button of document.querySelectorAll(controls)) {
    const { zoom: factor, panTo } = /** @type {HTMLElement} */ (button).dataset;
    button.addEventListener("click", () => {
      if (panTo) [camera.x, camera.y] = panTo.split(" ").map(Number);
      zoom(Number(factor ?? 1));
      element.scrollIntoView({ block: "nearest" });
    });
  }
  draw();
}

/**
 * @param {SVGSVGElement} svg
 * @param {(right: number, down: number) => void} pan
 * @param {(factor: number, about: {x: number, y: number}) => void} zoom
 */
function followPointers(svg, pan, zoom) {
  /** @type {Map<number, PointerEvent>} */
  const held = new Map();
  let dragged = false;

  svg.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) held.clear();
    dragged = held.size > 0;
    held.set(event.pointerId, event);
  });
  svg.addEventListener("pointermove", (event) => {
    const last = held.get(event.pointerId);
    if (!last || !event.buttons) return;
    const [right, down] = [last.x - event.x, last.y - event.y];
    if (!dragged && Math.hypot(right, down) < SLOP) return;
    dragged = true;
    svg.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event);
    const other = [...held.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (!other) return pan(right, down);
    /** @param {PointerEvent} finger */
    const spread = (finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
    zoom(spread(event) / spread(last), other);
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    svg.addEventListener(kind, (event) => held.delete(/** @type {PointerEvent} */ (event).pointerId));
  }
  // The click that ends a drag picks nothing.
  svg.addEventListener("click", (event) => {
    if (dragged) event.preventDefault();
    dragged = false;
  });
}
