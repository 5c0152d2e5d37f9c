// @ts-check
/** Opens a `[data-enlarge]` card or tile large: on a tap that picks nothing, or on a long press. */

import { hit, make } from "./dom.js";

const [LONG_PRESS, SLOP] = [500, 10];
const TAKEN = ".can-pick, .picked, [data-dialog], [data-load], a[href], summary, label";
let [holding, held] = [0, false];
let down = { x: 0, y: 0 };

/** @param {HTMLElement} card */
function enlarge(card) {
  if (document.querySelector(".enlarged") || !card.isConnected) return;
  const caption = card.dataset.enlarge ?? "";
  const close = make("button", { className: "button" }, "Close");
  const dialog = make("dialog", { className: "enlarged", ariaLabel: "A closer look" });
  dialog.append(copyOf(card), ...(caption ? [make("p", {}, caption)] : []), close);
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {Element} card */
export function copyOf(card) {
  const own = card.querySelector("template");
  if (own instanceof HTMLTemplateElement) return own.content.cloneNode(true);
  if (!(card instanceof SVGGElement)) {
    const picture = card.matches("svg, img") ? card : card.querySelector("svg:not(.icon), img");
    return picture?.cloneNode(true) ?? make("p", {}, card.textContent ?? "");
  }
  // A part of a drawing gets a frame of its own.
  const frame = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const { x, y, width, height } = card.getBBox();
  frame.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  frame.setAttribute("aria-hidden", "true");
  frame.append(...[...card.children].map((child) => child.cloneNode(true)));
  for (const pick of frame.querySelectorAll("[data-pick]")) pick.remove();
  return frame;
}

// On the window, so that the table has had its say first.
addEventListener("click", (event) => {
  const card = hit(event, "[data-enlarge]");
  if (card && !event.defaultPrevented && !hit(event, TAKEN)) enlarge(card);
});

addEventListener("contextmenu", (event) => {
  const card = hit(event, "[data-enlarge]");
  if (card || held) event.preventDefault();
  if (card) enlarge(card);
});

// An iPhone sends no contextmenu for a long press.
addEventListener("pointerdown", (event) => {
  const card = hit(event, "[data-enlarge]");
  clearTimeout(holding);
  [down, held] = [event, false];
  if (!card || event.pointerType === "mouse" || !event.isPrimary) return;
  holding = setTimeout(() => {
    held = true;
    enlarge(card);
  }, LONG_PRESS);
});
addEventListener("pointermove", ({ x, y }) => {
  if (Math.hypot(x - down.x, y - down.y) > SLOP) clearTimeout(holding);
});
for (const kind of ["pointerup", "pointercancel"]) addEventListener(kind, () => clearTimeout(holding));

// Lifting the finger from a long press is no tap.
addEventListener("click", (event) => {
  if (held && event.detail) event.stopPropagation();
  held = false;
}, true);
