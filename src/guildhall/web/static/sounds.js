// @ts-check
/** Quiet sounds, made on the spot. They are off until this browser turns them on. */

import { byId } from "./dom.js";

const WANTED = "guildhall-sounds";
/** Each note is a pitch in hertz and a length in seconds. */
const TUNES = {
  move: [[220, 0.07]],
  turn: [[523, 0.12], [784, 0.25]],
  chat: [[988, 0.1]],
  over: [[392, 0.16], [523, 0.16], [659, 0.45]],
};
const wanted = /** @type {HTMLInputElement} */ (byId("sounds"));
/** @type {AudioContext | undefined} */
let speaker;

/** @param {keyof typeof TUNES} tune */
export function sound(tune) {
  if (!wanted.checked || !speaker) return;
  let start = speaker.currentTime;
  for (const [frequency, length] of TUNES[tune]) {
    const note = new OscillatorNode(speaker, { type: "triangle", frequency });
    const fade = new GainNode(speaker);
    fade.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(fade).connect(speaker.destination);
    note.start(start);
    note.stop((start += length));
  }
}

/** A browser lets a page make sound only from a tap or a key. */
function wake() {
  if (wanted.checked) (speaker ??= new AudioContext()).resume();
}

wanted.checked = localStorage.getItem(WANTED) === "on";
wanted.addEventListener("change", () => {
  localStorage.setItem(WANTED, wanted.checked ? "on" : "off");
  wake();
  sound("turn");
});
addEventListener("click", wake, true);
addEventListener("keydown", wake, true);
