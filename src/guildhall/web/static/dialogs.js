// @ts-check
/** The sheet that pages and menus open in, questions, and links to share. */

import { all, byId, call, copyLink, make, refuse } from "./dom.js";
import { mountWidgets, redraw } from "./redraw.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
const body = byId("sheet-body");
let address = "";
let asked = 0;

/**
 * Shows a fragment, or the `<main>` of a whole page.
 * @param {string} url
 */
export async function openSheet(url, refreshing = false) {
  const wasOpen = sheet.open;
  const request = refreshing ? asked : ++asked;
  const html = await (await call("GET", url)).text();
  // A late answer neither covers a newer page nor opens the sheet that was closed meanwhile.
  if (request !== asked || (wasOpen && !sheet.open)) return;
  if (refreshing && !(sheet.open && address === url)) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  address = url;
  if (!redraw(body, (page.querySelector("main") ?? page.body).innerHTML) && sheet.open) return;
  sheet.ariaLabel = body.querySelector("h1, h2")?.textContent ?? "Details";
  if (!sheet.open) sheet.showModal();
  if (!refreshing) body.scrollTop = 0;
  for (const slot of all("[data-link]", body)) {
    slot.replaceChildren(shareBox(slot.dataset.link ?? "", slot.dataset.linkHelp ?? ""));
  }
  await mountWidgets(body);
  document.dispatchEvent(new Event("guildhall:sheet"));
}

/** Menus follow the table while they are open. */
export async function refreshSheet() {
  if (sheet.open && body.querySelector("[data-refresh]")) await openSheet(address, true);
}

export const reloadSheet = () => openSheet(address, true);

/** Also one that is on its way, such as a hint for the seat that has just passed the screen. */
export function closeSheet() {
  asked++;
  sheet.close();
}

// What a seat opened must not outlast its turn at a shared screen.
sheet.addEventListener("close", () => sheet.open || redraw(body, ""));

/**
 * @param {string} className
 * @param {string} heading
 * @param {Node[]} children
 * @returns {Promise<string>} The value of the button that closed it.
 */
function popUp(className, heading, ...children) {
  const title = make("h2", {}, heading);
  const dialog = make("dialog", { className, ariaLabel: heading }, title, ...children);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** @param {HTMLButtonElement[]} buttons */
const closers = (...buttons) =>
  make("form", { method: "dialog", className: "button-row" }, ...buttons);

/**
 * @param {string} action
 * @param {string} consequence
 */
export async function confirmed(action, consequence) {
  const buttons = closers(
    make("button", { className: "button" }, "Cancel"),
    make("button", { className: "button primary", value: "yes" }, "Yes, do it"),
  );
  return (await popUp("question", `${action}?`, make("p", {}, consequence), buttons)) === "yes";
}

/**
 * @param {string} heading
 * @param {string} url
 * @param {string} help
 */
export function share(heading, url, help) {
  const done = closers(make("button", { className: "button" }, "Done"));
  return popUp("sharing", heading, shareBox(url, help), done);
}

/**
 * @param {string} url
 * @param {string} help
 */
function shareBox(url, help) {
  const field = make("input", { value: url, readOnly: true, ariaLabel: "Link" });
  const copy = make("button", { className: "button primary", type: "button" }, "Copy the link");
  copy.addEventListener("click", () => copyLink(field, copy));
  const words = make("div", { className: "share-words" }, field, copy);
  words.append(make("p", { className: "help" }, help));
  if (["localhost", "127.0.0.1", "[::1]"].includes(new URL(url).hostname)) {
    const warning = "This address works only on this computer. To let others in, start " +
      "Guildhall with --lan or --public-url.";
    words.append(make("p", { className: "help" }, make("b", {}, warning)));
  }
  const code = make("div", { className: "qr" });
  call("POST", "/qr", { url })
    .then(async (response) => (code.innerHTML = await response.text()))
    .catch(refuse);
  return make("div", { className: "share" }, code, words);
}
