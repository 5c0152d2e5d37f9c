// @ts-check
/** Steps through a game without loading the whole page again. */

import { all, byId, call, hit, refuse } from "./dom.js";
import "./drawer.js";
import { mountWidgets, redraw, scrollLogs } from "./redraw.js";

const stepper = /** @type {HTMLFormElement} */ (byId("stepper"));
const slider = /** @type {HTMLInputElement} */ (stepper.querySelector("[name=at]"));
let shown = query();
let loading = false;

function query() {
  return `?${new URLSearchParams(/** @type {any} */ (new FormData(stepper)))}`;
}

/** @param {HTMLElement} region */
function present(region) {
  for (const pick of all("[data-pick]:not([role], button)", region)) pick.setAttribute("role", "group");
  scrollLogs(region);
  return mountWidgets(region);
}

/** Catches up with the controls, skipping the positions that they have already passed. */
async function follow() {
  if (loading) return;
  loading = true;
  try {
    while (shown !== query()) {
      shown = query();
      const html = await (await call("GET", stepper.action + shown)).text();
      const page = new DOMParser().parseFromString(html, "text/html");
      for (const { id, innerHTML } of all("[data-region]", page)) {
        if (redraw(byId(id), innerHTML)) await present(byId(id));
      }
      byId("play-on").setAttribute("action", stepper.action + shown);
      history.replaceState(null, "", shown);
    }
  } catch (error) {
    refuse(error);
  }
  loading = false;
}

/** @param {number} moves */
function step(moves) {
  slider.value = String(slider.valueAsNumber + moves);
  follow();
}

stepper.addEventListener("input", follow);
stepper.addEventListener("click", (event) => step(Number(hit(event, "[data-step]")?.dataset.step ?? 0)));
document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || hit(event, "input, select, dialog")) return;
  if (event.key === "ArrowRight") step(1);
  if (event.key === "ArrowLeft") step(-1);
});
all("[data-region]").forEach(present);
