// @ts-check
/** Brings the table's frames: as patches down the socket, or fetched whole while it is down. */

import { Refusal, byId, call, refuse } from "./dom.js";
import { Patched, unpack, withArt } from "./patches.js";
import { stayConnected } from "./socket.js";

const PATIENCE = 3000;
/** @type {ReturnType<typeof stayConnected> | undefined} */
let socket;

/** Says that the page is in view, if the socket is open. The answer is a `guildhall:here` event. */
export function sayHere() {
  socket?.send("here");
  return socket?.isOpen();
}

/** @template {{stamp: string, seat: number | null, art: string | null}} Frame */
export class Frames {
  /** Frames are shown one at a time, in the order in which they came. */
  #queue = Promise.resolve();
  /** Counts what has been heard or fetched, so that a slow answer never replaces a newer. */
  #latest = 0;
  #looks = 0;
  #answered = 0;
  /** @type {Set<() => void>} */
  #waiting = new Set();
  #patched = new Patched();
  /** Whether the whole frame had to be fetched, because its art would not load. */
  #artless = false;

  /**
   * @param {string} table
   * @param {Frame} frame The one that the page came with.
   * @param {(frame: Frame) => Promise<void>} show
   */
  constructor(table, frame, show) {
    this.table = table;
    this.frame = frame;
    this.seat = frame.seat;
    this.show = show;
  }

  /** Puts the art into the board that the page came with. */
  async dress() {
    const board = byId("board");
    try {
      board.innerHTML = await withArt(board.innerHTML, this.frame.art);
    } catch {
      this.#artless = true;
    }
  }

  /** @param {(live: boolean) => void} connected */
  follow(connected) {
    const address = () => {
      this.#patched = new Patched();
      this.#answered = this.#looks; // The address asks for the same.
      const query = new URLSearchParams({ page: this.frame.stamp, ...this.#seatQuery() });
      if (this.seat !== this.frame.seat) query.set("page", "");
      return `/api/tables/${this.table}/live?${query}`;
    };
    const heard = (/** @type {string | Blob} */ data) => {
      const patched = this.#patched;
      this.#latest++;
      this.#inTurn(async () => {
        if (patched !== this.#patched || !(await this.#take(data, patched))) return;
        if (patched === this.#patched && socket?.isOpen()) connected(true);
      });
    };
    socket = stayConnected(address, heard, () => {
      connected(false);
      this.#fetch(); // A refused socket does not say why. A frame does, if the table is gone.
    });
    if (this.#artless) this.#fetch();
  }

  /** Shows the table as it is now. @param {number | null} seat Who has lifted the curtain. */
  async refresh(seat = this.seat) {
    const look = ++this.#looks;
    this.seat = seat;
    socket?.send(JSON.stringify({ look, seat }));
    await this.until(() => this.#answered >= look);
  }

  /** Waits for a frame that must be on its way. @param {() => boolean} arrived */
  async until(arrived) {
    if (!socket?.isOpen()) return this.#fetch();
    const came = await new Promise((resolve) => {
      const check = () => arrived() && end(true);
      const end = (/** @type {boolean} */ result) => {
        clearTimeout(timer);
        this.#waiting.delete(check);
        resolve(result);
      };
      const timer = setTimeout(end, PATIENCE, false);
      this.#waiting.add(check);
      this.#inTurn(async () => {});
    });
    if (came) return;
    socket.probe();
    await this.#fetch();
  }

  /**
   * @param {string | Blob} data
   * @param {Patched} patched
   */
  async #take(data, patched) {
    let fresh;
    try {
      const patch = await unpack(data);
      if (patch.here) document.dispatchEvent(new CustomEvent("guildhall:here", { detail: patch }));
      if (patch.number) patched.apply(patch);
      fresh = patch.number && (await patched.frame());
      this.#answered = Math.max(this.#answered, patch.look ?? 0);
    } catch {
      this.#patched = new Patched();
      socket?.drop(); // The next socket starts from a whole frame.
      return false;
    }
    if (fresh) await this.#show(fresh);
    return true;
  }

  async #fetch() {
    const [mine, look] = [++this.#latest, this.#looks];
    try {
      const query = new URLSearchParams(this.#seatQuery());
      const fresh = await (await call("GET", `/tables/${this.table}/frame?${query}`)).json();
      await this.#inTurn(async () => {
        if (mine !== this.#latest && !this.#artless) return;
        this.#artless = false;
        this.#answered = Math.max(this.#answered, look);
        await this.#show(fresh);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) return; // The line broke in mid-answer.
      if ([404, 410].includes(error.status)) location.reload();
      else if (error.status && error.status <= 500) refuse(error); // Else we are offline.
    }
  }

  /** @param {Frame} fresh */
  #show(fresh) {
    this.frame = fresh;
    // A frame that was already on its way must not drop a curtain that has just been lifted.
    if (this.#answered >= this.#looks) this.seat = fresh.seat;
    return this.show(fresh);
  }

  /** @returns {Record<string, string>} */
  #seatQuery() {
    return this.seat === null ? {} : { seat: String(this.seat) };
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    const told = () => this.#waiting.forEach((check) => check());
    return (this.#queue = this.#queue.then(step).catch(reportError).then(told));
  }
}
