// @ts-check
/** The start form offers a rated game only where the seats and the options allow one. */

import { all } from "./dom.js";

/** @param {Element} field */
function isChanged(field) {
  if (field instanceof HTMLSelectElement) return !field.selectedOptions[0].defaultSelected;
  return field instanceof HTMLInputElement && field.value !== field.defaultValue;
}

/** @param {HTMLFormElement} form */
export function offerRating(form) {
  const [offer] = all("[data-rated]", form);
  if (!(offer instanceof HTMLFieldSetElement)) return;
  const data = new FormData(form);
  const seats = all("[data-seat]:not([hidden])", form).map((row) => data.get(`seat-${row.dataset.seat}`));
  const mine = seats.filter((kind) => kind === "me").length;
  const rivals = offer.dataset.rated === "alone" ? 0 : seats.filter((kind) => kind === "open").length;
  offer.hidden = offer.disabled = mine !== 1 || mine + rivals < seats.length;
  const rated = form.elements.namedItem("rated");
  if (offer.dataset.rated === "alone" && rated instanceof HTMLInputElement) {
    rated.disabled = all("[name^=option-]", form).some(isChanged);
    rated.checked &&= !rated.disabled;
  }
  const hints = form.elements.namedItem("hints");
  if (hints instanceof HTMLInputElement) {
    hints.disabled = new FormData(form).has("rated");
    hints.checked &&= !hints.disabled;
  }
}
