// @ts-check
/** Turns the journal to the day that is typed. */

/** @param {HTMLElement} element */
export function mount(element) {
  const field = /** @type {HTMLInputElement} */ (element.querySelector("input"));
  const button = /** @type {HTMLButtonElement} */ (element.querySelector("button"));
  const page = element.dataset.journal ?? "";
  const follow = () => {
    button.disabled = !(field.validity.valid && field.value);
    button.dataset.load = `${page}${page.includes("?") ? "&" : "?"}day=${field.valueAsNumber}`;
  };
  field.addEventListener("input", follow);
  if (field.value !== field.defaultValue) follow(); // It was typed before this script came.
  field.addEventListener("change", () => field.reportValidity());
  field.addEventListener("keydown", (event) => event.key === "Enter" && button.click());
}
