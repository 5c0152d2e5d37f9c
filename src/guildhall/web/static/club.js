// @ts-check
/** The start form offers a rated game only where the seats allow one. */

import { all } from "./dom.js";

/** @param {HTMLFormElement} form */
export function offerRating(form) {
  const [offer] = all("[data-rated]", form);
  if (!(offer instanceof HTMLFieldSetElement)) return;
  const data = new FormData(form);
  const seats = all("[data-seat]:not([hidden])", form).map((row) => data.get(`seat-${row.dataset.seat}`));
  const mine = seats.filter((kind) => kind === "me").length;
  const rivals = offer.dataset.rated === "alone" ? 0 : seats.filter((kind) => kind === "open").length;
  offer.hidden = offer.disabled = mine !== 1 || mine + rivals < seats.length;
  const hints = form.elements.namedItem("hints");
  if (hints instanceof HTMLInputElement) {
    hints.disabled = new FormData(form).has("rated");
    hints.checked &&= !hints.disabled;
  }
}
