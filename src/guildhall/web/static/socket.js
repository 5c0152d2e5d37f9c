// @ts-check
/** A WebSocket that mends itself. */

const QUIET = 20_000;
const PATIENCE = 8_000;

/**
 * @param {() => string} path Asked for each time that it connects.
 * @param {(message: string | Blob) => void} heard Called on connecting and on each change.
 * @param {() => void} lost
 */
export function stayConnected(path, heard, lost) {
  /** @type {WebSocket | undefined} */
  let socket;
  let failures = 0;
  let timer = 0;

  /**
   * @param {() => void} next
   * @param {number} delay
   */
  function schedule(next, delay) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  const isOpen = () => socket?.readyState === WebSocket.OPEN;

  function connect() {
    const opened = Date.now();
    let spoken = 0;
    socket = new WebSocket(location.origin.replace(/^http/, "ws") + path());
    socket.onclose = drop;
    socket.onmessage = (event) => {
      // A socket that is dropped straight after its first message is tried ever less often.
      if (Date.now() > opened + PATIENCE || spoken++) failures = 0;
      schedule(probe, QUIET);
      if (event.data !== '"pong"') heard(event.data);
    };
    schedule(drop, 2 * PATIENCE);
  }

  // A connection that died in a tunnel or a pocket looks open until it is tried.
  function probe() {
    if (!socket) return connect();
    if (!isOpen()) return;
    socket.send("ping");
    schedule(drop, PATIENCE);
  }

  function drop() {
    if (socket) socket.onclose = socket.onmessage = null;
    socket?.close();
    socket = undefined;
    lost();
    schedule(connect, Math.min(5000, 250 * 1.6 ** failures++) * (0.75 + Math.random() / 2));
  }

  addEventListener("online", probe);
  addEventListener("offline", probe);
  document.addEventListener("visibilitychange", () => document.hidden || probe());
  connect();
  return { isOpen, probe, drop, send: (/** @type {string} */ text) => isOpen() && socket?.send(text) };
}
