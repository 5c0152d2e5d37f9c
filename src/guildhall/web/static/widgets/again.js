// @ts-check
/** A sheet that shows work in progress asks for the next slice of it, until it is closed. */

import { reloadSheet } from "../dialogs.js";
import { refuse } from "../dom.js";

/** @param {HTMLElement} element */
export async function mount(element) {
  try {
    while (element.isConnected && element.closest("dialog[open]")) await reloadSheet();
  } catch (error) {
    refuse(error);
  }
}
