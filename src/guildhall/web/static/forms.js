// @ts-check
/** Forms that leave the page: each acts once, and a link's secret goes no further than its form. */

import { all, make, newKey, refuse } from "./dom.js";

const KEY = "idempotency-key";

/** @param {HTMLFormElement} form */
const keyOf = (form) => form.querySelector(`[name=${KEY}]`);

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("data-paste")) {
    event.preventDefault();
    follow(String(new FormData(form).get("link")));
  } else if (form.method === "post") {
    if (!keyOf(form)) form.append(make("input", { type: "hidden", name: KEY, value: newKey() }));
    // A redirect would carry what follows the # along to the next page.
    form.action = form.action.split("#")[0];
  }
});

// A changed form is a new request, and so is one that the visitor has come back to.
document.addEventListener("input", ({ target }) => {
  const form = /** @type {HTMLInputElement} */ (target).form;
  if (form) keyOf(form)?.remove();
});
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) keyOf(form)?.remove();
});

// A refusal or a preview answers its form with a page. History then keeps only the address.
if (document.body.hasAttribute("data-posted")) history.replaceState(null, "");

const secrets = /** @type {HTMLInputElement[]} */ (all("[data-from-link]"));
for (const field of secrets) field.value = location.hash.slice(1);
for (const part of all("[data-with-secret]")) part.hidden = !location.hash.slice(1);
for (const part of all("[data-without-secret]")) part.hidden = Boolean(location.hash.slice(1));

if (secrets.length || document.querySelector("[data-link-page]")) {
  // Another link to the same page differs only after the #, so the browser loads nothing.
  addEventListener("hashchange", ({ oldURL }) => {
    if (location.hash === "#main") history.replaceState(null, "", oldURL); // The skip link.
    else location.reload();
  });
  if (!secrets.length) history.replaceState(null, "", location.pathname);
}

/** Opens a pasted link of this site, whichever of its addresses it names. @param {string} text */
function follow(text) {
  const link = text.match(/https?:\/\/[^\s/]+(\/(?![/\\])\S*[\w-])/);
  if (link) location.assign(link[1]);
  else refuse("That is not a link to a table or a device. Copy all of it, from https on.");
}
