// A game's event stream, kept open through whatever interrupts it.

import { eventsUrl, getGame } from "./routes.js";

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 10_000;

/**
 * Calls `onEvent({game, moves})` until `signal` aborts, giving each move of the game exactly once.
 * `onConnection` hears "live", "lost", or "gone" once the game is deleted or has expired.
 */
export function watchGame(id, { onEvent, onConnection, signal }) {
  let source;
  let timer;
  let seen = 0;
  let delay = FIRST_DELAY_MS;

  function connect() {
    disconnect();
    // Over HTTP/1.1 a browser opens six connections to a host: idle tabs must not hold them all.
    if (document.hidden || signal.aborted) return;
    source = new EventSource(eventsUrl(id, seen));
    source.onmessage = receive;
    source.onerror = recover;
  }

  function disconnect() {
    source?.close();
    clearTimeout(timer);
  }

  function receive(message) {
    seen = Number(message.lastEventId);
    delay = FIRST_DELAY_MS;
    onConnection("live");
    onEvent(JSON.parse(message.data));
  }

  // An EventSource retries a broken connection, but gives up for good on a 503 or a 404 and does
  // not say which it met. So the retrying is done here, and a plain read tells the two apart.
  async function recover() {
    const refused = source.readyState === EventSource.CLOSED;
    disconnect();
    onConnection("lost");
    if (refused && (await isGone(id))) return onConnection("gone");
    timer = setTimeout(connect, delay);
    delay = Math.min(2 * delay, LONGEST_DELAY_MS);
  }

  document.addEventListener("visibilitychange", connect, { signal });
  window.addEventListener("online", connect, { signal });
  signal.addEventListener("abort", disconnect);
  connect();
}

function isGone(id) {
  return getGame(id).then(
    () => false,
    (problem) => problem.code === "not_found",
  );
}
