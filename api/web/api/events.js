// Follows a game's event stream, and reconnects when it breaks.

import { readEvents } from "./event-stream.js";
import { eventsUrl } from "./routes.js";

const FIRST_DELAY_MS = 500;
const LONGEST_DELAY_MS = 10_000;
const HIDDEN_DELAY_MS = 4000;

/**
 * Calls `onEvent({game, log, askedAt})` until `signal` aborts. `log` is every move so far, and the
 * first event of a connection has `askedAt`, the time of connecting. `onConnection` gets "live",
 * "lost", or "gone" once the game is deleted or has expired. Returns a function that reconnects.
 */
export function watchGame(id, { onEvent, onConnection, signal }) {
  let log = [];
  let connection;
  let timer;
  let delay = FIRST_DELAY_MS;

  async function connect() {
    disconnect();
    if (signal.aborted) return;
    connection = new AbortController();
    const { signal: replaced } = connection;
    const pause = await listen(replaced).catch((problem) => replaced.aborted || recover(problem));
    if (!replaced.aborted && pause !== null) timer = setTimeout(connect, pause);
  }

  function disconnect() {
    connection?.abort();
    clearTimeout(timer);
  }

  /** Resolves to the pause before the next connection, or to null if none is due. */
  async function listen(replaced) {
    let askedAt = performance.now();
    // Fetch the last known move again. If it differs, a failover lost moves, so reload the log.
    const after = Math.max(log.length - 1, 0);
    for await (const { game, moves } of readEvents(eventsUrl(id, after), replaced)) {
      if (askedAt && log.length > 0 && JSON.stringify(moves[0]) !== JSON.stringify(log.at(-1))) {
        log = [];
        return 0;
      }
      log = (askedAt ? log.slice(0, after) : log).concat(moves);
      delay = FIRST_DELAY_MS;
      onConnection("live");
      onEvent({ game, log, askedAt });
      askedAt = null;
      // Over HTTP/1.1 a browser opens at most six connections to a host. So a hidden tab polls
      // instead of holding one open, and only if other players can still change the game.
      if (document.hidden) return game.online && !game.next_game_id ? HIDDEN_DELAY_MS : null;
    }
    return recover();
  }

  function recover(problem) {
    const gone = problem?.code === "not_found";
    if (gone) disconnect();
    onConnection(gone ? "gone" : "lost");
    const pause = delay;
    delay = Math.min(2 * delay, LONGEST_DELAY_MS);
    return pause;
  }

  document.addEventListener("visibilitychange", connect, { signal });
  window.addEventListener("online", connect, { signal });
  signal.addEventListener("abort", disconnect);
  connect();
  return connect;
}
