// @ts-check
/** The table's page: draws each frame that the server sends, and sends each move. */

import { announce, forgetAnnouncements } from "./announcer.js";
import { closeSheet, refreshSheet } from "./dialogs.js";
import { all, byId, call, hit, make, refuse, toast } from "./dom.js";
import { closeDrawer, narrow } from "./drawer.js";
import { focusToward, guideFocus } from "./focus.js";
import { Frames } from "./frames.js";
import { learning, steerGuide, teach } from "./guide.js";
import { promptChanged } from "./haste.js";
import { forgetNote, light, moveButton, noteFor, preview } from "./lights.js";
import { Picking } from "./picking.js";
import { mountWidgets, redraw, scrollLogs } from "./redraw.js";
import { sound } from "./sounds.js";

/**
 * @typedef {import("./picking.js").Move} Move
 * @typedef {object} Frame
 * @property {string} stamp
 * @property {number} version
 * @property {number | null} seat
 * @property {string} title
 * @property {string | null} art The address of the pack's faces.
 * @property {Record<string, string>} [regions]
 * @property {boolean} curtain
 * @property {Move[]} moves
 * @property {import("./picking.js").Miss[]} misses
 * @property {boolean} midMove
 * @property {string} said The last line of the chat.
 * @property {import("./guide.js").Lesson[]} lessons
 */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const main = byId("main");
const api = `/api/tables/${main.dataset.table}`;

/** @type {Frame} */
let frame = JSON.parse(byId("frame").textContent ?? "");
let picking = new Picking(frame.moves, frame.misses);
/** @type {Move | undefined} */
let pending;
let sending = false;
const frames = new Frames(main.dataset.table ?? "", frame, show);

/** Differs between two frames if a move lies between them. @param {Frame} one */
const positionOf = ({ version, seat, moves }) => JSON.stringify([version, seat, moves]);

/** @param {Frame} fresh */
async function show(fresh) {
  const moved = positionOf(fresh) !== positionOf(frame);
  if (fresh.seat !== frame.seat && fresh.curtain) {
    closeSheet();
    forgetAnnouncements();
  }
  const told = Number(logLines().at(-1)?.dataset.number ?? -1);
  const otherSeat = fresh.seat !== frame.seat; // Each seat numbers the events that it hears.
  const waited = !frame.moves.length;
  if (fresh.said !== frame.said) overhear(fresh.said);
  frame = fresh;
  if (moved) {
    picking = new Picking(frame.moves, frame.misses);
    pending = undefined;
    forgetNote();
    byId("latest").removeAttribute("open");
  }
  const changed = Object.entries(frame.regions ?? {})
    .filter(([id, html]) => redraw(byId(id), html))
    .map(([id]) => byId(id));
  if (moved) {
    const unheard = logLines().filter((line) => Number(line.dataset.number) > told);
    tell(otherSeat ? all("#latest .log-line") : unheard);
    promptChanged();
    sound(all("[data-status=over]").length ? "over" : waited && frame.moves.length ? "turn" : "move");
  }
  await present(changed);
  if (moved || document.activeElement === document.body) guideFocus();
  refreshSheet().catch(() => {});
}

const logLines = () => all("#log .log-line");

/** Announces what happened, whose turn it is and what is asked. @param {HTMLElement[]} news */
function tell(news) {
  const asked = frame.moves.length ? all("#board [data-prompt]").slice(0, 1) : [];
  const sentences = [...news, byId("headline"), ...asked].map((part) => part.textContent?.trim());
  announce(sentences.map((text = "") => (/[.!?…”)]$/.test(text) ? text : `${text}.`)).join(" "));
}

/** @param {HTMLElement[]} changed */
async function present(changed) {
  document.title = frame.title;
  byId("board").inert = frame.curtain;
  byId("frame").textContent = JSON.stringify({ ...frame, regions: undefined });
  listMoves();
  light(picking, pending);
  teach(frame.lessons);
  changed.forEach(scrollLogs);
  await Promise.all(changed.map(mountWidgets));
  main.dataset.stamp = frame.stamp;
  main.dataset.version = String(frame.version);
}

/** On a phone the chat is out of sight. @param {string} line */
function overhear(line) {
  announce(line);
  sound("chat");
  if (narrow.matches && !byId("chat").offsetParent) toast("heard", line);
}

function listMoves() {
  const open = byId("all-moves").hasAttribute("open");
  const none = make("p", { className: "help" }, "None: it is not your turn.");
  const buttons = open ? frame.moves.map((move) => moveButton(move)) : [];
  byId("move-list").replaceChildren(...(frame.moves.length ? buttons : [none]));
}

/**
 * @param {string} route
 * @param {object} body
 */
async function submit(route, body) {
  if (sending) return;
  sending = true;
  main.ariaBusy = "true";
  const [before, learned] = [positionOf(frame), learning()];
  try {
    const response = await call("POST", `${api}/${route}`, { version: frame.version, ...body });
    await response.text(); // The browser keeps a request open until its answer is read.
    await frames.until(() => positionOf(frame) !== before);
    if (route === "moves") learned();
  } catch (error) {
    refuse(error);
    if (!pending) picking.chosen = picking.chosen.slice(0, -1);
    await frames.refresh();
  }
  light(picking, pending);
  sending = false;
  main.ariaBusy = null;
}

/** @param {Move} move */
function play(move) {
  closeSheet();
  closeDrawer();
  return submit("moves", { action: move.move, note: noteFor(move) });
}

/** A button for a whole move. One that invites a note asks for it first. @param {string} text */
function offer(text) {
  const move = frame.moves.find((legal) => legal.move === text);
  if (!move) return submit("moves", { action: text }).then(closeSheet);
  if (!move.note || pending === move || picking.fitting().length === 1) return play(move);
  closeSheet();
  closeDrawer();
  pending = move;
  light(picking, pending);
  all("textarea", byId("note"))[0].focus();
}

/** @param {HTMLElement} element */
async function pick(element) {
  const name = element.dataset.pick ?? "";
  const fits = picking.next().has(name) || picking.chosen.includes(name);
  if (!fits && frame.midMove && element.hasAttribute("data-restart")) await submit("undo", {});
  pending = undefined;
  const outcome = picking.pick(name);
  // A piece that cannot be picked may stand on a place that can.
  const under = /** @type {HTMLElement | null} */ (element.parentElement?.closest("[data-pick]"));
  if (!outcome && under) return pick(under);
  if (!outcome) {
    const idle = frame.moves.length ? "Pick one of the things that are lit." : "It is not your turn.";
    const opens = !isChoosing() && element.matches("[data-enlarge], [data-enlarge] *, :has([data-enlarge])");
    if (!all("[data-status=over]").length) refuse(element.dataset.why ?? (opens ? "" : idle));
  } else if (outcome.why) refuse(outcome.why);
  light(picking);
  if (outcome?.move) await play(outcome.move);
  else if (outcome && !outcome.why) guideFocus();
}

/**
 * A tap in mid-move, or on a place that is refused, was meant as an answer, and opens no card.
 * @param {HTMLElement} element
 * @param {Event} event
 */
function tap(element, event) {
  const [choosing, card] = [isChoosing(), hit(event, "[data-enlarge]")];
  pick(element);
  const refusedPlace = byId("refusal").textContent && card !== element && !element.dataset.why;
  if (card && (choosing || refusedPlace)) event.preventDefault();
}

/** The innermost lit pick under the event, or else the innermost. @param {Event} event */
function pickAt(event) {
  const control = hit(event, "[data-pick], [data-dialog], [data-load], a[href], summary, label");
  if (!control?.hasAttribute("data-pick")) return null;
  return hit(event, ".can-pick") ?? control;
}

const isChoosing = () => frame.midMove || picking.chosen.length > 0;

/** By the letter, or on a layout with no Latin letters by the key's place. @param {KeyboardEvent} event */
const isZ = ({ key, code }) => (/^[a-z]$/i.test(key) ? key.toLowerCase() === "z" : code === "KeyZ");

function cancel() {
  if (!pending && !picking.chosen.length && frame.midMove) return submit("undo", {});
  pending = undefined;
  picking.chosen = [];
  light(picking);
  guideFocus();
}

document.addEventListener("click", (event) => {
  if (sending || event.defaultPrevented) return;
  const button = hit(event, "[data-moves], [data-move], [data-undo], [data-lift], [data-guide], #cancel");
  const element = pickAt(event);
  if (button || element) refuse();
  if (!button) return element && tap(element, event);
  const { moves, move, lift, guide } = button.dataset;
  if (moves) {
    closeSheet();
    submit("moves", { actions: JSON.parse(moves) });
  } else if (move) offer(move);
  else if (lift) frames.refresh(Number(lift));
  else if (guide) {
    steerGuide(guide);
    guideFocus();
  } else if (button.id === "cancel") cancel();
  else submit("undo", {});
});

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || hit(event, "input, textarea, select")) return;
  const element = /** @type {HTMLElement} */ (event.target);
  if (event.key === "Escape" && !hit(event, "dialog")) cancel();
  if (isZ(event) && (event.ctrlKey || event.metaKey) && !event.shiftKey) all("#undo:enabled")[0]?.click();
  if (!element.hasAttribute("data-pick")) return;
  if (event.key in ARROWS) focusToward(element, ARROWS[event.key]);
  else if (["Enter", " "].includes(event.key) && !element.matches("button")) {
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else return;
  event.preventDefault();
});

for (const kind of ["pointerover", "focusin"]) {
  document.addEventListener(kind, (event) => {
    const names = event.composedPath().map((node) => /** @type {HTMLElement} */ (node).dataset?.pick);
    preview(picking, names.filter((name) => name !== undefined));
  });
}

document.addEventListener("pointerdown", (event) => {
  if (!hit(event, "#latest")) byId("latest").removeAttribute("open");
});
document.addEventListener("guildhall:called", () => frames.refresh());
byId("all-moves").addEventListener("toggle", listMoves);

let offlineNotice = 0;

/** @param {boolean} live */
function connected(live) {
  main.dataset.live = String(live);
  if (!live) return void (offlineNotice ||= setTimeout(() => (byId("offline").hidden = false), 600));
  clearTimeout(offlineNotice);
  offlineNotice = 0;
  byId("offline").hidden = true;
}

await frames.dress();
await present(["board", "log", "chat"].map(byId));
frames.follow(connected);
