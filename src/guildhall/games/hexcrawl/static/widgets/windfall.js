// @ts-check
/** After a Market Collapse: shares the PP out so as to pay for the ticked skills, and learns them. */

/** @param {HTMLButtonElement} button */
export function mount(button) {
  const step = /** @type {HTMLElement} */ (button.closest(".hx-step"));
  const summary = /** @type {HTMLElement} */ (button.querySelector("small"));
  const takers = /** @type {HTMLElement[]} */ ([...step.querySelectorAll("[data-taker]")]);
  const due = Number(button.dataset.due);

  const reckon = () => {
    const wishes = takers.flatMap((taker) => {
      const ticked = [...taker.querySelectorAll("input")].filter((box) => box.checked);
      const price = ticked.reduce((sum, box) => sum + Number(box.dataset.price), 0);
      const needs = Math.max(0, price - Number(taker.dataset.saved));
      return ticked.length ? [{ taker, needs, lessons: ticked.map((box) => box.value) }] : [];
    });
    const left = wishes.reduce((rest, { needs }) => rest - needs, due);
    const last = wishes.at(-1);
    button.disabled = !last || left < 0;
    if (!last) summary.textContent = "None is ticked";
    else if (left < 0) summary.textContent = `That is ${-left} PP too many`;
    else {
      summary.textContent = left ? `${last.taker.getAttribute("aria-label")} saves the other ${left} PP` : `All ${due} PP are spent`;
      last.needs += left;
      const shares = wishes.flatMap(({ taker, needs }) => Array(needs).fill(`share ${taker.dataset.taker}`));
      button.dataset.moves = JSON.stringify([...shares, ...wishes.flatMap(({ lessons }) => lessons)]);
    }
  };
  step.addEventListener("change", reckon);
  reckon();
}
