// @ts-check
/** The switch for Web Push. */

import { all, call, refuse } from "./dom.js";

const available = "serviceWorker" in navigator && "PushManager" in window;

async function subscription() {
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** @param {boolean} wanted */
async function turn(wanted) {
  if (wanted && (await Notification.requestPermission()) !== "granted") {
    throw new Error("This browser blocks notifications from this site. Allow them first.");
  }
  await (await subscription())?.unsubscribe();
  if (!wanted) return call("DELETE", "/api/push");
  await navigator.serviceWorker.register("/service-worker.js");
  const { key } = await (await call("GET", "/api/push")).json();
  const { pushManager } = await navigator.serviceWorker.ready;
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  return call("PUT", "/api/push", made).catch(async (error) => {
    await made.unsubscribe();
    throw error;
  });
}

async function showSwitches() {
  for (const field of all("[data-push]")) {
    const box = /** @type {HTMLInputElement} */ (field.querySelector("input"));
    box.disabled = !available;
    box.onchange = () => turn(box.checked).catch(refuse).finally(showSwitches);
    if (available) box.checked = Boolean(await subscription());
    else {
      all(".help", field)[0].textContent =
        "Notifications need HTTPS, and on an iPhone, this site added to the home screen.";
    }
  }
}

document.addEventListener("guildhall:sheet", showSwitches);
showSwitches();
