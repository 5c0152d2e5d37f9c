// @ts-check
/** Small things that every script needs: making elements, calling the server, saying no. */

import { lower, raise } from "./overlay.js";

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const hit = (event, selector) =>
  event.target instanceof Element ? event.target.closest(selector) : null;

/** @param {Element} element */
export const isVisible = (element) => element.getClientRects().length > 0;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** The server said no, or with status 0, nothing. */
export class Refusal extends Error {
  /**
   * @param {string} reason
   * @param {number} status
   */
  constructor(reason, status) {
    super(reason);
    this.status = status;
  }
}

/** `crypto.randomUUID` is missing on plain HTTP, as on a home network. */
export const newKey = () =>
  btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(24))));

/** The last POST, until it is known what came of it. Sent again, it keeps its key. */
let unsettled = { request: "", key: "" };

/**
 * @param {string} method
 * @param {string} url
 * @param {unknown} [body]
 */
export async function call(method, url, body) {
  const text = JSON.stringify(body);
  const headers = new Headers(text ? { "Content-Type": "application/json" } : {});
  const sending = { request: `${url} ${text}`, key: newKey() };
  if (method === "POST") {
    if (unsettled.request === sending.request) sending.key = unsettled.key;
    unsettled = sending;
    headers.set("Idempotency-Key", sending.key);
    headers.set("Prefer", "return=minimal"); // What a move led to comes down the socket.
  }
  const response = await fetch(url, { method, headers, body: text }).catch(() => {
    throw new Refusal("The server cannot be reached. Try again in a moment.", 0);
  });
  if (unsettled === sending && response.status < 500) unsettled = { request: "", key: "" };
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.reason ?? `The server refused (${response.status}).`, response.status);
}

/** @type {Map<string, number>} */
const hiding = new Map();

/**
 * Shows text for long enough to read, above any dialog. No text takes the last away.
 * @param {string} id
 */
export function toast(id, text = "") {
  const box = byId(id);
  clearTimeout(hiding.get(id));
  box.textContent = text;
  if (!text) return lower(box);
  raise(box);
  hiding.set(id, setTimeout(toast, 5000 + 60 * text.length, id));
}

/** Says why something cannot be done. @param {unknown} [reason] */
export function refuse(reason) {
  toast("refusal", reason instanceof Error ? reason.message : String(reason ?? ""));
}

/**
 * @param {HTMLInputElement} field
 * @param {HTMLElement} button
 */
export async function copyLink(field, button) {
  field.select();
  // The clipboard's own interface is missing on plain HTTP, as on a home network.
  await (navigator.clipboard?.writeText(field.value).catch(() => {}) ?? document.execCommand("copy"));
  button.textContent = "Copied";
}
