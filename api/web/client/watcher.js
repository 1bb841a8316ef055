// Keeps a GameState current: by the event stream, and by polling when the stream may be dead.

import { backoff, path, sleep } from "./http.js";

const LONGEST_SILENCE_MS = 20_000; // The server sends a heartbeat every 15 seconds.
const SHORTEST_POLL_MS = 2000;
const POLLS_PER_TURN = 20;
const HIDDEN_POLL_MS = 4000;
const EVENT_LAG_MS = 500;

// Over HTTP/1.1 a browser opens only six connections to a host, so a hidden tab holds no stream.
const isHidden = () => globalThis.document?.hidden ?? false;

export class Watcher {
  connection = "live";
  #http;
  #state;
  #route;
  #owner;
  #stream = null;
  #stopped = new AbortController();
  #caughtUp = new AbortController();
  #pollTimer;
  #failedPolls = 0;

  /** `owner` has `onConnection(connection)`, and `isWaiting()` for "a player awaits their turn". */
  constructor(http, state, owner) {
    this.#http = http;
    this.#state = state;
    this.#route = path`/v1/games/${state.game.id}`;
    this.#owner = owner;
  }

  start() {
    const { signal } = this.#stopped;
    const restart = () => (isHidden() ? this.#poll() : this.#connect());
    globalThis.document?.addEventListener("visibilitychange", restart, { signal });
    globalThis.addEventListener?.("online", restart, { signal });
    this.#connect();
  }

  /** `connection` is "closed", or "gone" for a game that was deleted or has expired. */
  stop(connection) {
    clearTimeout(this.#pollTimer);
    this.#stream?.abort();
    this.#caughtUp.abort();
    this.#setConnection(connection);
    this.#stopped.abort();
  }

  get isStopped() {
    return ["closed", "gone"].includes(this.connection);
  }

  /** Waits for the log to reach `state.game`. An event that is late shows that the stream is dead. */
  async awaitLog() {
    if (this.#state.hasWholeLog || this.isStopped) return;
    if (this.#stream && this.connection === "live")
      await sleep(EVENT_LAG_MS, this.#caughtUp.signal);
    if (!this.#state.hasWholeLog) await this.#poll();
  }

  /** Reads the game and its new moves with `get(route, options)`. */
  async refresh(get, ifNoneMatch) {
    const state = this.#state;
    const { revision } = state;
    const game = await get(this.#route, { ifNoneMatch });
    if (!game) return;
    const { after } = state;
    const listed = await get(`${this.#route}/moves`, { query: { after } });
    const moves = listed.moves.filter(({ number }) => number <= game.version);
    const before = state.revision;
    const fits = this.#take({ game, moves }, before === revision);
    if (!fits && after > 0) await this.refresh(get);
    // The stream should have brought this news first, so it is probably dead.
    if (state.revision !== before) this.#connect();
  }

  async #poll() {
    if (this.isStopped) return;
    if (isHidden()) this.#disconnect();
    const state = this.#state;
    const once = { signal: this.#stopped.signal, failures: this.#failedPolls };
    const get = (route, options) => this.#http.attempt("GET", route, { ...options, ...once });
    // After a failover, the same version may be another state.
    const trustsVersion = state.hasWholeLog && this.connection === "live";
    try {
      await this.refresh(get, trustsVersion ? state.game.version : null);
      this.#failedPolls = 0;
      if (isHidden()) this.#setConnection("live");
    } catch (error) {
      this.#failedPolls++;
      const wasLive = this.connection === "live";
      this.#fail(error);
      if (wasLive) this.#connect();
    }
    this.#schedulePoll();
  }

  #schedulePoll() {
    clearTimeout(this.#pollTimer);
    if (!this.isStopped) this.#pollTimer = setTimeout(() => this.#poll(), this.#pollDelay());
  }

  // Heartbeats put off the longest delay for ever, so most sessions never poll. A waiting player
  // cannot afford to wait for a missed heartbeat, since their own clock may already be running.
  #pollDelay() {
    const { online, next_game_id, turn_seconds } = this.#state.game;
    if (!online || next_game_id) return LONGEST_SILENCE_MS;
    const longest = isHidden() ? HIDDEN_POLL_MS : LONGEST_SILENCE_MS;
    if (!this.#owner.isWaiting()) return longest;
    return Math.min(Math.max((1000 * turn_seconds) / POLLS_PER_TURN, SHORTEST_POLL_MS), longest);
  }

  #disconnect() {
    this.#stream?.abort();
    this.#stream = null;
  }

  /** Replaces the stream, and reopens it whenever it ends. */
  async #connect() {
    this.#disconnect();
    this.#schedulePoll();
    if (this.isStopped || isHidden()) return;
    this.#stream = new AbortController();
    const { signal } = this.#stream;
    for (let failures = 0; !signal.aborted; failures++) {
      const { revision, after } = this.#state;
      let isFirst = true;
      const onEvent = (event) => {
        if (signal.aborted) return;
        const isCurrent = isFirst && this.#state.revision === revision;
        isFirst = false;
        if (!this.#take(event, isCurrent)) throw new Error("The event contradicts the log.");
        failures = 0;
        this.#setConnection("live");
      };
      const read = (response, allow) =>
        readEvents(response, onEvent, () => {
          allow(LONGEST_SILENCE_MS);
          this.#schedulePoll();
        });
      const options = { query: { after }, signal, failures, read };
      const error = await this.#http
        .attempt("GET", `${this.#route}/events`, options)
        .catch((e) => e);
      if (signal.aborted) return;
      this.#fail(error);
      await sleep(backoff(failures, error), signal);
    }
  }

  #take(event, isCurrent) {
    const fits = this.#state.takeEvent(event, isCurrent);
    if (this.#state.hasWholeLog) {
      this.#caughtUp.abort();
      this.#caughtUp = new AbortController();
    }
    return fits;
  }

  #fail(error) {
    if (error?.code === "not_found") this.stop("gone");
    else this.#setConnection("lost");
  }

  #setConnection(connection) {
    if (this.isStopped || connection === this.connection) return;
    this.connection = connection;
    this.#owner.onConnection(connection);
  }
}

// An EventSource would hide the heartbeats and an error's status, and Node 20 has none.
async function readEvents(response, onEvent, onChunk) {
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = lines.pop();
    // The server writes an event's data on one line.
    for (const line of lines) if (line.startsWith("data:")) onEvent(JSON.parse(line.slice(5)));
    onChunk();
  }
}
