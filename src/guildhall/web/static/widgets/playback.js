// @ts-check
/**
 * Steps through the `[data-frame]` children of an element. One marked `data-live` stays hidden
 * unless it has frames that this tab has not seen, and then plays those once.
 */

const SEEN = `playback:${location.pathname}`;
/** Whether live playback was paused, kept so that a redraw of the board does not restart it. */
let held = false;

/** @param {HTMLElement} element */
export function mount(element) {
  /** @param {string} selector */
  const parts = (selector) => /** @type {HTMLElement[]} */ ([...element.querySelectorAll(selector)]);
  const frames = parts("[data-frame]");
  const numbers = frames.map((frame) => Number(frame.dataset.frame));
  const live = element.hasAttribute("data-live");
  const [run] = parts("[data-run]");
  const covered = /** @type {HTMLElement[]} */ ([...(element.parentElement?.children ?? [])]);
  let [current, timer] = [0, 0];

  /**
   * @param {number} index
   * @param {boolean} running
   */
  function show(index, running) {
    clearTimeout(timer);
    current = Math.max(0, Math.min(index, frames.length - 1));
    frames.forEach((frame, place) => (frame.hidden = place !== current));
    const last = current === frames.length - 1;
    parts("output")[0].textContent = `Step ${current + 1} of ${frames.length}`;
    parts("[data-step='-1']")[0].ariaDisabled = String(current === 0);
    parts("[data-step='1']")[0].ariaDisabled = String(last);
    run.ariaPressed = String(running && (live || !last));
    if (live) sessionStorage.setItem(SEEN, String(numbers[current] - 1));
    if (!running || (last && !live)) return;
    const lines = frames[current].querySelectorAll("li[data-kind]").length;
    const next = () => element.isConnected && (last ? close() : show(current + 1, true));
    timer = setTimeout(next, Math.min(900 + 650 * lines, 6000));
  }

  /** @param {boolean} open */
  function cover(open) {
    element.hidden = !open;
    for (const other of covered) other.inert = open && other !== element;
  }

  function close() {
    clearTimeout(timer);
    sessionStorage.setItem(SEEN, String(numbers.at(-1)));
    held = false;
    const focused = element.contains(document.activeElement);
    cover(false);
    const next = /** @type {HTMLElement | null} */ (document.querySelector(".can-pick"));
    if (focused) next?.focus({ preventScroll: true });
  }

  element.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    if (!button) return;
    if (button.hasAttribute("data-close")) return close();
    const start = button === run && run.ariaPressed !== "true";
    if (live) held = !start;
    const rewind = start && !live && current === frames.length - 1;
    show(rewind ? 0 : current + Number(button.dataset.step ?? 0), start);
  });

  if (!live) return show(0, false);
  const unseen = numbers.findIndex((number) => number > Number(sessionStorage.getItem(SEEN) ?? -1));
  if (unseen < 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  cover(true);
  show(unseen, !held);
}
