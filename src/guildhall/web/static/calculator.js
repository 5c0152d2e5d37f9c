// @ts-check
/** Follows the calculator's links and its form without leaving the page. It holds no rules. */

import { all, byId, call, copyLink, hit, refuse } from "./dom.js";
import { mountWidgets, redraw } from "./redraw.js";

const main = byId("main");
let latest = 0;

/**
 * @param {string} url
 * @param {boolean} remember Whether Back should return to the board as it was.
 */
async function visit(url, remember) {
  const mine = ++latest;
  main.ariaBusy = "true";
  try {
    const html = await (await call("GET", url)).text();
    if (mine !== latest) return;
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("main");
    const focused = main.contains(document.activeElement);
    const changed = redraw(main, fresh?.innerHTML ?? "");
    if (remember) history.pushState(null, "", all("[data-address]")[0].dataset.address);
    if (focused && !main.contains(document.activeElement)) {
      all(".calc-editor a, .calc-board a[aria-current]").at(0)?.focus({ preventScroll: true });
    }
    if (changed) await mountWidgets(main);
  } catch (error) {
    refuse(error);
  }
  main.ariaBusy = null;
}

/** A link holds the board as it was drawn, so a tap waits its turn and takes the link drawn then. */
let editing = Promise.resolve();

/** @param {HTMLElement} link */
function edit(link) {
  const followLink = () => {
    const href = (link.id ? document.getElementById(link.id) : link)?.getAttribute("href");
    return href ? visit(href, true) : undefined;
  };
  return (editing = editing.then(followLink));
}

main.addEventListener("click", async (event) => {
  const link = hit(event, "[data-edit]");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    await edit(link);
    // On a phone the editor lies below the board, so it is brought into view, and then the board.
    const next = link.closest(".calc-board") ? ".calc-editor h2 + *" : ".calc-board";
    if (link.closest(".calc-board, .calc-palette")) all(next)[0]?.scrollIntoView({ block: "nearest" });
  } else if (hit(event, "#copy")) {
    await copyLink(/** @type {HTMLInputElement} */ (byId("link")), byId("copy"));
  }
});

main.addEventListener("change", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "form"));
  const pairs = [...new FormData(form ?? undefined)].map(([key, value]) => [key, String(value)]);
  if (form) visit(`/calculator?${new URLSearchParams(pairs)}`, true);
});

addEventListener("popstate", () => visit(location.pathname + location.search, false));
await mountWidgets(main);
