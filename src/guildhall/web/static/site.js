// @ts-check
/** What every page does: dialogs, buttons that call the API, and the seating form. */

import { offerRating } from "./club.js";
import { closeSheet, confirmed, openSheet, share } from "./dialogs.js";
import { all, call, hit, refuse } from "./dom.js";
import "./enlarge.js";
import "./forms.js";
import "./haste.js";
import "./push.js";
import { mountWidgets } from "./redraw.js";

/**
 * Sends `data-call="METHOD URL"`, with `data-body` and the element's own fields.
 * @param {HTMLElement} element
 * @param {Record<string, unknown>} fields
 * @returns {Promise<boolean>} Whether the page is being left.
 */
async function send(element, fields = {}) {
  const { confirm, body, then, share: help } = element.dataset;
  const [method, url] = (element.dataset.call ?? "").split(" ");
  const label = element.textContent?.trim() ?? "";
  if (confirm && !(await confirmed(label, confirm))) return false;
  const sent = method === "DELETE" ? undefined : { ...JSON.parse(body ?? "{}"), ...fields };
  const response = await call(method, url, sent);
  const answer = response.status === 204 ? {} : await response.json();
  if (help) share(label, answer.url, help);
  if (then === "reload") return location.reload();
  if (then === "close") closeSheet();
  else if (then) {
    location.assign(then === "table" ? `/tables/${answer.id}` : then);
    return true;
  }
  document.dispatchEvent(new Event("guildhall:called"));
  return false;
}

/** A button waits for its answer, and for the page that the answer leads to. */
const busy = new Set();

/** @param {HTMLElement} button */
async function press(button) {
  const request = `${button.dataset.call} ${button.dataset.body}`;
  if (busy.has(request)) return;
  busy.add(request);
  const leaving = await send(button).catch(refuse);
  if (!leaving) busy.delete(request);
}

document.addEventListener("click", (event) => {
  const loader = hit(event, "[data-load]");
  if (loader && !(event.metaKey || event.ctrlKey)) {
    event.preventDefault();
    openSheet(loader.dataset.load ?? "").catch(refuse);
  }
  const caller = hit(event, "button[data-call]");
  if (caller) press(caller);
  const dialog = document.getElementById(hit(event, "[data-dialog]")?.dataset.dialog ?? "");
  if (dialog instanceof HTMLDialogElement && !dialog.open) dialog.showModal();
  const watch = hit(event, "[data-watch-link]")?.dataset.watchLink;
  if (watch) share("Spectators", watch, "Anyone with this link can watch. They see no secrets.");
  if (hit(event, "[data-back]")) history.length > 1 ? history.back() : location.assign("/");
  if (hit(event, "[data-print]")) print();
  if (event.target instanceof HTMLDialogElement && isOutside(event, event.target)) {
    event.target.close();
  }
});

/**
 * @param {MouseEvent} event
 * @param {Element} element
 */
function isOutside({ clientX: x, clientY: y }, element) {
  const box = element.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.dataset.call) return;
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form));
  const message = /** @type {HTMLInputElement | null} */ (form.querySelector("[data-keep]"));
  if (message) message.value = "";
  send(form, fields).catch((error) => {
    // The field may have been drawn anew meanwhile.
    const field = /** @type {HTMLInputElement} */ (all(`[data-keep="${message?.dataset.keep}"]`)[0]);
    if (field) field.value ||= String(fields[field.name]);
    refuse(error);
  });
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.dataset.call) {
    const value = field.type === "checkbox" ? field.checked : Number(field.value);
    send(field, { [field.name]: value }).catch(refuse);
  }
  if (field.form?.hasAttribute("data-seating")) showSeats(field.form);
});

/** @param {HTMLFormElement} form */
function showSeats(form) {
  const data = new FormData(form);
  let friends = false;
  for (const row of all("[data-seat]", form)) {
    const kind = data.get(`seat-${row.dataset.seat}`);
    row.hidden = Number(row.dataset.seat) >= Number(data.get("players") ?? Infinity);
    all("input", row)[0].hidden = kind !== "me";
    friends ||= !row.hidden && kind === "open";
  }
  for (const part of all(".with-friends", form)) part.hidden = !friends;
  const players = String(data.get("players"));
  for (const list of all("[data-from-players]", form)) list.hidden = Number(list.dataset.fromPlayers) > Number(players);
  for (const list of form.querySelectorAll("select")) {
    for (const one of list.options) if (one.dataset.players) one.disabled = !one.dataset.players.split(" ").includes(players);
    if (list.selectedOptions[0]?.disabled) list.selectedIndex = [...list.options].findIndex((one) => !one.disabled);
  }
  offerRating(form); // Last, since it reads the options that were just put right.
}

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) busy.clear();
  for (const form of document.forms) if (form.hasAttribute("data-seating")) showSeats(form);
});

all(".leaf").forEach(mountWidgets);
