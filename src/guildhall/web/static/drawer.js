// @ts-check
/** On a narrow screen, the column beside the board opens in a sheet. */

import { all, byId, hit } from "./dom.js";
import { scrollLogs } from "./redraw.js";

const drawer = /** @type {HTMLDialogElement} */ (byId("drawer"));
const [side] = all(".table-side");
const home = document.createComment("");
side.before(home);

export const narrow = matchMedia("(max-width: 62rem)");

export function closeDrawer() {
  drawer.close();
  if (drawer.contains(side)) home.after(side);
}

document.addEventListener("click", (event) => {
  const part = hit(event, "button[data-drawer]")?.dataset.drawer;
  if (!part) return;
  drawer.dataset.shows = part;
  drawer.ariaLabel = part === "chat" ? "Chat" : "Log";
  drawer.append(side);
  drawer.showModal();
  scrollLogs(side);
});

drawer.addEventListener("close", () => drawer.open || closeDrawer());
narrow.addEventListener("change", closeDrawer);
