// @ts-check
/** Beside a wide board, shows the tile that is pointed at or focused. Enter opens one large. */

import { make } from "/static/dom.js";
import { copyOf } from "/static/enlarge.js";

/** @param {HTMLElement} board */
export function mount(board) {
  const panel = /** @type {HTMLElement} */ (board.querySelector(".nh-explain"));
  /** @param {Event} event @returns {HTMLElement | null | undefined} */
  const tileAt = ({ target }) => {
    const part = /** @type {Element} */ (target);
    return part.closest("[data-enlarge]") ?? part.closest(".nh-hex")?.querySelector("[data-enlarge]");
  };

  for (const kind of ["pointerover", "focusin"]) {
    board.addEventListener(kind, (event) => {
      const tile = panel.offsetParent && tileAt(event);
      if (tile) panel.replaceChildren(copyOf(tile), make("p", {}, tile.dataset.enlarge ?? ""));
    });
  }
  board.addEventListener("keydown", (event) => {
    const hex = /** @type {Element} */ (event.target);
    if (!["Enter", " "].includes(event.key) || !hex.matches(".nh-hex:not([data-pick])")) return;
    event.preventDefault();
    tileAt(event)?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
}
