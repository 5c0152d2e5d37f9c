// @ts-check
/** An export in the workshop. It is fetched, so that a refusal leaves the page and its pack be. */

import { all, hit, make } from "./dom.js";

/** @type {AbortController | null} */
let running = null;

/** @param {string} name */
const part = (name) => all(`.export [data-${name}]`)[0];

/** @param {ParentNode} root @param {string} selector */
const boxes = (root, selector) => /** @type {HTMLInputElement[]} */ (all(selector, root));

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches(".export")) return;
  event.preventDefault();
  if (running) return;
  running = new AbortController();
  show("Making it. A whole game can take a minute…");
  let said = "The server cannot be reached. Try again in a moment.";
  let isBad = true;
  try {
    const asked = { method: "POST", body: new FormData(form), signal: running.signal };
    const response = await fetch(form.action, asked);
    said = response.ok ? await save(response) : (await response.json()).reason;
    isBad = !response.ok;
  } catch {
    if (running.signal.aborted) [said, isBad] = ["Cancelled.", false];
  }
  running = null;
  show(said, isBad);
});

document.addEventListener("click", (event) => hit(event, ".export [data-stop]") && running?.abort());

// A deck's box ticks all its cards, and shows how many are ticked.
document.addEventListener("change", (event) => {
  const deck = hit(event, ".export-deck");
  if (!deck) return;
  const [whole, ...cards] = boxes(deck, "input");
  if (event.target === whole) for (const card of cards) card.checked = whole.checked;
  whole.checked = cards.every((card) => card.checked);
  whole.indeterminate = !whole.checked && cards.some((card) => card.checked);
});

/** Returns what to do with the file. @param {Response} response */
async function save(response) {
  const download = response.headers.get("content-disposition")?.split('"')[1];
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  return `Made ${download}: ${decodeURIComponent(response.headers.get("x-advice") ?? "")}`;
}

/** @param {string} text */
function show(text, isBad = false) {
  if (!running && document.activeElement === part("stop")) part("make").focus();
  part("stop").hidden = !running;
  part("make").setAttribute("aria-disabled", String(Boolean(running)));
  part("said").textContent = text;
  part("said").classList.toggle("is-bad", isBad);
  part("said").scrollIntoView({ block: "nearest" });
}
