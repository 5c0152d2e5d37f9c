// @ts-check
/** A line of a market: shows the stock after so many lots, and sends that quantity's digits. */

/** @param {HTMLElement} line */
export function mount(line) {
  const trade = JSON.parse(line.dataset.trade ?? "");
  const field = /** @type {HTMLInputElement} */ (line.querySelector("input"));
  const button = /** @type {HTMLButtonElement} */ (line.querySelector("button"));

  /**
   * @param {string} side
   * @param {number} stock
   */
  const show = (side, stock) => {
    const figure = /** @type {HTMLElement} */ (line.querySelector(`[data-after="${side}"]`));
    figure.textContent = button.disabled ? "–" : stock.toLocaleString("en");
  };

  field.addEventListener("input", () => {
    const lots = field.valueAsNumber;
    button.disabled = !(field.validity.valid && lots >= 1);
    const drunk = { given: 0, got: 0, [trade.ale]: Math.min(lots, trade.pairs) + trade.owed };
    const left = Math.max(0, trade.given - trade.cost * lots - drunk.given);
    const got = (trade.same ? left : trade.got) + trade.gain * lots - drunk.got;
    show("given", trade.same ? got : left);
    show("got", got);
    const digits = [...String(lots)].map((digit) => `digit ${digit}`);
    if (lots > 1) button.dataset.moves = JSON.stringify(["several", ...digits, `trade ${trade.line}`]);
    else delete button.dataset.moves;
  });
  field.addEventListener("change", () => field.reportValidity());
  field.addEventListener("keydown", (event) => event.key === "Enter" && button.click());
}
