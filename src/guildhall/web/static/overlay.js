// @ts-check
/** Keeps an element above any modal dialog. The Popover API would, but Safari 16 lacks it. */

/** Each raised element, and the parent that it goes back to. @type {Map<Element, Element>} */
const raised = new Map();
/** Modal dialogs in the order in which they opened. @type {Element[]} */
let modals = [];

new MutationObserver((changes) => {
  const opened = changes.map(({ target }) => /** @type {Element} */ (target));
  modals = [...modals.filter((old) => !opened.includes(old)), ...opened.filter(isModal)];
  place();
}).observe(document.body, { subtree: true, attributeFilter: ["open"] });
// A redraw can take a dialog away without closing it.
const removals = new MutationObserver(place);

/** @param {Element} element */
function isModal(element) {
  return element.isConnected && element.matches(":modal");
}

function place() {
  const top = modals.filter(isModal).at(-1);
  for (const [element, home] of raised) {
    if (element.parentElement !== (top ?? home)) (top ?? home).append(element);
  }
}

/** @param {Element} element */
export function raise(element) {
  if (!raised.has(element)) raised.set(element, element.parentElement ?? document.body);
  removals.observe(document.body, { subtree: true, childList: true });
  place();
}

/** @param {Element} element */
export function lower(element) {
  raised.get(element)?.append(element);
  raised.delete(element);
  if (!raised.size) removals.disconnect();
}
