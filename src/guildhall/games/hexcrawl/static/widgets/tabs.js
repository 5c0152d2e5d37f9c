// @ts-check
/** The tabs of a camp share one scroller, so a tab that is tapped starts from its top. */

/** @param {HTMLElement} body */
export function mount(body) {
  for (const tab of body.querySelectorAll(":scope > details > summary")) {
    tab.addEventListener("click", () => body.scrollTo(0, 0));
  }
}
