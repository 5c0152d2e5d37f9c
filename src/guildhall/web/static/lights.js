// @ts-check
/** Shows a Picking on the page: what is lit, previews, the note's field and the tray. */

import { all, byId, isVisible, make } from "./dom.js";

/** @typedef {import("./picking.js").Picking} Picking */
/** @typedef {import("./picking.js").Move} Move */

const CONTROLS = "a[href], button, input, select, textarea, summary";
const note = byId("note");
const noteShelf = /** @type {HTMLElement} */ (note.parentElement);
const noteText = /** @type {HTMLTextAreaElement} */ (note.querySelector("textarea"));
let noteIsFor = "";

/**
 * @param {Picking} picking
 * @param {Move} [pending] A move from the list of buttons, which waits for its note.
 */
export function light(picking, pending) {
  const next = picking.next();
  for (const element of all("#board [data-pick], #sheet [data-pick]")) {
    const name = element.dataset.pick ?? "";
    const [can, picked] = [next.has(name), picking.chosen.includes(name)];
    element.classList.toggle("can-pick", can);
    element.classList.toggle("picked", picked);
    // The light is not seen by all, and a lit thing is otherwise the same as its neighbours.
    if (can && !element.matches(".button")) element.setAttribute("aria-description", "Can be picked");
    else element.removeAttribute("aria-description");
    if (!element.matches(CONTROLS)) {
      element.tabIndex = can || picked || element.hasAttribute("data-restart") ? 0 : -1;
      const holdsMore = element.querySelector(`${CONTROLS}, [data-pick], [tabindex]`);
      if (!element.hasAttribute("role")) element.setAttribute("role", holdsMore ? "group" : "button");
    }
    if (picked && element.matches("button, [role=button]")) element.ariaPressed = "true";
    else element.removeAttribute("aria-pressed");
  }
  byId("board").classList.toggle("is-picking", picking.chosen.length > 0);
  preview(picking, []);
  fillTray(picking, pending);
}

/**
 * @param {Picking} picking
 * @param {string[]} pointed The picks under the pointer or the focus.
 */
export function preview(picking, pointed) {
  const next = picking.next();
  // Once something is picked, passing over a rival to it must not add a second preview.
  const active = [...picking.chosen, ...pointed.filter((n) => !picking.chosen.length || next.has(n))];
  for (const element of all("[data-show-when]")) {
    const needs = (element.dataset.showWhen ?? "").split(" ");
    element.classList.toggle("shown", needs.every((name) => active.includes(name)));
  }
}

/** @param {Move} move */
export function noteFor(move) {
  return noteIsFor === move.move ? noteText.value : undefined;
}

export function forgetNote() {
  noteIsFor = "";
}

/**
 * @param {Move} move
 * @param {string} [className]
 */
export function moveButton(move, className = "button") {
  const button = make("button", { className }, move.label[0].toUpperCase() + move.label.slice(1));
  button.dataset.move = move.move;
  return button;
}

/**
 * The tray offers whatever the board has nothing to click for.
 * @param {Picking} picking
 * @param {Move} [pending]
 */
function fillTray(picking, pending) {
  const tray = byId("tray");
  const drawn = new Set(all("#board [data-pick]").map((element) => element.dataset.pick));
  const ready = pending ? [pending] : picking.complete();
  const buttons = ready.map((move) => moveButton(move, "button primary"));
  for (const [name, moves] of pending ? [] : picking.next()) {
    if (drawn.has(name)) continue;
    const label = moves.length === 1 ? moves[0].label : name;
    const button = make("button", { className: "button primary can-pick" }, label);
    button.dataset.pick = name;
    buttons.push(button);
  }
  if (pending) buttons.push(make("button", { className: "button", id: "cancel" }, "Cancel"));
  const typing = document.activeElement === noteText;
  // Buttons that stay must be the same elements, or they would lose the focus or a click.
  const offered = all("button", tray);
  if (offered.length !== buttons.length || offered.some((old, i) => !old.isEqualNode(buttons[i]))) {
    for (const old of offered) old.remove();
    tray.append(...buttons);
  }
  const fitting = pending ? [pending] : picking.fitting();
  const slot = pending ? undefined : all("#board [data-note-slot]").find(isInView);
  placeNote(fitting.length === 1 ? fitting[0] : undefined, slot ?? tray);
  tray.hidden = !tray.firstChild;
  if (typing) noteText.focus({ preventScroll: true });
}

/** A slot may hide itself while it is empty, so its parent tells. @param {HTMLElement} slot */
const isInView = (slot) =>
  !slot.matches("[data-show-when]:not(.shown)") && isVisible(slot.parentElement ?? slot);

/**
 * @param {Move | undefined} move
 * @param {HTMLElement} slot
 */
function placeNote(move, slot) {
  if (!move?.note) return noteShelf.append(note);
  if (noteIsFor !== move.move) noteText.value = move.note.prefill.slice(0, noteText.maxLength);
  noteIsFor = move.move;
  all("span", note)[0].textContent = move.note.label;
  if (note.parentElement !== slot) slot.prepend(note);
}
