// @ts-check
/** Shows what a tile does when it is pointed at, focused or tapped. */

/** @param {HTMLElement} board */
export function mount(board) {
  const cards = /** @type {HTMLElement[]} */ ([...board.querySelectorAll("[data-explains]")]);
  const wide = matchMedia("(min-width: 46.01rem)");
  /** @param {Event} event */
  const tileAt = (event) =>
    /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-explain]"));
  /** @param {HTMLElement | null} tile */
  const show = (tile) => {
    for (const card of cards) card.hidden = card.dataset.explains !== tile?.dataset.explain;
  };

  // On a narrow screen the card lies over the hand, so only a tap that plays nothing opens it.
  for (const kind of ["pointerover", "focusin"]) {
    board.addEventListener(kind, (event) => wide.matches && tileAt(event) && show(tileAt(event)));
  }
  board.addEventListener("click", (event) => {
    const tile = tileAt(event);
    show(wide.matches || !tile?.matches(".can-pick") ? tile : null);
  });
  board.addEventListener("keydown", (event) => {
    if (event.key === "Escape") show(null);
    if (!["Enter", " "].includes(event.key) || !tileAt(event)?.matches("g:not([data-pick])")) return;
    event.preventDefault();
    show(tileAt(event));
  });
}
