// @ts-check
/** Keeps the focus where play is, so that nobody must find the board again after a move. */

import { all, byId, isVisible } from "./dom.js";

// Pieces come before plain buttons, so that one Enter too many does not pass a turn.
const NEXT = [
  "[data-lift]",
  "#all-moves[open] [data-move]",
  ".can-pick.primary",
  ".can-pick:not(.button)",
  ".can-pick",
  "#tray button",
];
const PLAY = "body, #board, #board *, #tray *, #status *, #guide *, #move-list *";
let byKeyboard = false;

document.addEventListener("keydown", () => (byKeyboard = true), true);
document.addEventListener("pointerdown", () => (byKeyboard = false), true);
// A screen reader in browse mode sends a click with no key and no count of presses.
document.addEventListener("click", (event) => (byKeyboard ||= event.detail === 0), true);

/** Someone at the keyboard is taken to what they can do next, unless they are busy elsewhere. */
export function guideFocus() {
  const active = document.activeElement ?? document.body;
  if (document.querySelector("dialog[open]") || !active.matches(PLAY)) return;
  const lost = active === document.body || !isVisible(active) || active.matches(":disabled");
  if (!lost && active.matches("input, textarea, .can-pick, #undo, #guide *")) return;
  const next = byKeyboard && NEXT.flatMap((selector) => all(selector)).find(canFocus);
  if (next) {
    next.focus({ preventScroll: true });
    next.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (lost) byId("headline").focus({ preventScroll: true });
}

/** @param {Element} element */
const canFocus = (element) => isVisible(element) && !element.closest("[inert], details:not([open])");

/**
 * Moves the focus to the nearest lit pick in an arrow key's direction.
 * @param {Element} from
 * @param {[number, number]} direction
 */
export function focusToward(from, [right, down]) {
  /** @param {Element} element */
  const centre = (element) => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const [x, y] = centre(from);
  const ahead = all(".can-pick, .picked").filter(isVisible).flatMap((element) => {
    const [across, along] = [centre(element)[0] - x, centre(element)[1] - y];
    const [forward, aside] = [across * right + along * down, across * down + along * right];
    return forward > 4 ? [{ element, cost: forward + 2 * Math.abs(aside) }] : [];
  });
  ahead.sort((one, other) => one.cost - other.cost)[0]?.element.focus();
}
