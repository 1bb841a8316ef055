// A game, its log and this tab's permissions, kept up to date from responses and events.

import { watchGame } from "../../api/events.js";
import { Problem } from "../../api/request.js";
import { getGame } from "../../api/routes.js";
import { msUntil } from "../../api/server-clock.js";
import { NO_PERMISSIONS, permissionsIn } from "../../memory/permissions.js";

const ASK_AGAIN_MS = 3000;

/** Tells two states apart even after a failover, when a version can be used twice. */
export const stampOf = ({ version, turn, players }) => JSON.stringify([version, turn, players]);

/** Dispatches "change" for `game` and `me`, "moves" for the log, "connection" and "connected". */
export class LiveGame extends EventTarget {
  moves = [];
  connection = "live";
  #latest;
  #latestAt = performance.now();
  #shown = Promise.resolve();
  #reconnect;
  #timer;

  constructor({ game, me, credential, signal }) {
    super();
    Object.assign(this, { game, me, credential, signal });
    this.#latest = game;
  }

  watch() {
    const onEvent = async ({ game, log, askedAt }) => {
      await this.accept(game, askedAt);
      this.moves = log;
      this.#emit("moves");
      if (askedAt) this.#emit("connected");
    };
    const onConnection = (connection) => {
      if (connection === this.connection) return;
      this.connection = connection;
      this.#emit("connection");
      if (connection === "gone") this.#show(this.game, NO_PERMISSIONS);
    };
    this.#reconnect = watchGame(this.game.id, { onEvent, onConnection, signal: this.signal });
    this.#awaitDeadline();
  }

  /**
   * Responses and events arrive in any order, so `game` is normally ignored unless its version is
   * higher. The exception is a read that was sent (`askedAt`) after the last update arrived. It is
   * always current, even with a lower version, which happens when a failover loses moves.
   */
  accept(game, askedAt) {
    const differs = askedAt >= this.#latestAt && stampOf(game) !== stampOf(this.#latest);
    if (game.version <= this.#latest.version && !differs) return this.#shown;
    this.#latest = game;
    this.#latestAt = performance.now();
    return this.loadPermissions();
  }

  /** Reloads the game, after an error has shown that the stream missed something. */
  async catchUp() {
    this.#reconnect();
    const askedAt = performance.now();
    await this.accept(await getGame(this.game.id), askedAt);
  }

  /** Fetches `/me` before showing the latest state, so that the buttons always match it. */
  loadPermissions() {
    this.#shown = this.#shown.then(async () => {
      if (this.signal.aborted) return;
      const game = this.#latest;
      try {
        this.#show(game, await permissionsIn(game, this.credential));
        this.#awaitDeadline();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        this.#show(game, { ...NO_PERMISSIONS, your_seats: this.me.your_seats });
        this.#askIn(ASK_AGAIN_MS);
      }
    });
    return this.#shown;
  }

  #show(game, me) {
    if (game === this.game && JSON.stringify(me) === JSON.stringify(this.me)) return;
    Object.assign(this, { game, me });
    this.#emit("change");
  }

  // Once a turn is overdue, others may remove its player. No event says so, so a timer is needed.
  #awaitDeadline() {
    const { turn } = this.game;
    clearTimeout(this.#timer);
    if (!turn?.deadline || !this.me.your_seats.length) return;
    if (this.me.may_remove.includes(turn.seat)) return;
    const left = msUntil(turn.deadline);
    this.#askIn(left > 0 ? left : ASK_AGAIN_MS);
  }

  #askIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.loadPermissions(), delay);
  }

  #emit(type) {
    if (!this.signal.aborted) this.dispatchEvent(new Event(type));
  }
}
