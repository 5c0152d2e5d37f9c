// @ts-check
/** On the map, a tap on a hex opens its page. The atlas also loads the land that is panned to. */

import { openSheet } from "/static/dialogs.js";
import { hit, refuse } from "/static/dom.js";

const SIZE = 40; // From a hex's centre to its corner, as the map is drawn.
const STRAY = 3; // How many hexes the atlas is panned before more is loaded.

/** @type {(x: number, y: number) => {q: number, r: number}} */
function hexAt(x, y) {
  const exact = [x / SIZE / 1.5, (y / Math.sqrt(3) - x / 3) / SIZE];
  exact.push(-exact[0] - exact[1]);
  const whole = exact.map(Math.round);
  const errors = exact.map((axis, index) => Math.abs(axis - whole[index]));
  whole[errors.indexOf(Math.max(...errors))] -= whole[0] + whole[1] + whole[2];
  return { q: whole[0], r: whole[1] };
}

/** @type {(page: string, hex: {q: number, r: number}) => string} */
const addressOf = (page, { q, r }) => `${page}${page.includes("?") ? "&" : "?"}q=${q}&r=${r}`;

/** @param {SVGSVGElement} svg */
export function mount(svg) {
  const { hex = "", atlas } = svg.dataset;
  const middle = () => {
    const { x, y, width, height } = svg.viewBox.baseVal;
    return hexAt(x + width / 2, y + height / 2);
  };

  // The site's own script opens a `data-load`, and guards it against a double tap.
  svg.addEventListener("pointerdown", (event) => {
    const { x, y } = new DOMPoint(event.x, event.y).matrixTransform(svg.getScreenCTM()?.inverse());
    if (hit(event, "[data-pick], [data-moves]")) delete svg.dataset.load;
    else svg.dataset.load = addressOf(hex, hexAt(x, y));
  });
  svg.addEventListener("click", (event) => {
    if (event.defaultPrevented) delete svg.dataset.load; // It ended a drag.
    else setTimeout(() => delete svg.dataset.load);
  });
  svg.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === svg) openSheet(addressOf(hex, middle())).catch(refuse);
  });

  if (!atlas) return;
  const [q, r] = (svg.dataset.centre ?? "").split(" ").map(Number);
  const follow = () => {
    const now = middle();
    const strayed = Math.max(...[now.q - q, now.r - r, now.q + now.r - q - r].map(Math.abs));
    if (strayed >= STRAY) openSheet(addressOf(atlas, now)).catch(refuse);
  };
  svg.addEventListener("pointerup", (event) => event.isPrimary && follow());
  svg.addEventListener("keyup", follow);
}
