// What the screen shows of a yahtzee-client session: its game and log, with this tab's permissions.

import { YahtzeeError } from "../../client/index.js";
import { NO_PERMISSIONS, permissionsIn } from "../../memory/permissions.js";

const ASK_AGAIN_MS = 3000;

/** Tells two states apart even after a failover, when a version can be used twice. */
export const stampOf = ({ version, turn, players }) => JSON.stringify([version, turn, players]);

/** Dispatches "change" for `game` and `me`, "moves" for the log, and "connection". */
export class LiveGame extends EventTarget {
  #shown = Promise.resolve();
  #timer;

  constructor({ client, game, me, credential, signal }) {
    super();
    Object.assign(this, { client, game, moves: client.moves, me, credential, signal });
    signal.addEventListener("abort", () => this.client.close());
  }

  get connection() {
    return this.client.connection;
  }

  watch() {
    this.client.subscribe(() => this.refresh());
    this.client.subscribeToConnection((connection) => {
      if (connection === "closed") return;
      this.#emit("connection");
      if (connection === "gone") this.#show(this.client, NO_PERMISSIONS);
    });
    this.#emit("connection");
    if (this.client.game !== this.game) return this.refresh();
    this.#show(this.client, this.me);
    this.#awaitDeadline();
  }

  /** Carries on with another player's session of the same game. */
  switchTo(client, credential) {
    if (this.signal.aborted) return client.close();
    this.client.close();
    Object.assign(this, { client, credential });
    this.watch();
    return this.#shown;
  }

  /** Fetches `/me` before showing the latest state, so that the buttons always match it. */
  refresh() {
    this.#shown = this.#shown.then(async () => {
      if (this.signal.aborted) return;
      const { game, moves } = this.client;
      try {
        this.#show({ game, moves }, await permissionsIn(game, this.credential));
        this.#awaitDeadline();
      } catch (error) {
        if (!(error instanceof YahtzeeError)) throw error;
        this.#show({ game, moves }, { ...NO_PERMISSIONS, your_seats: this.me.your_seats });
        this.#askIn(ASK_AGAIN_MS);
      }
    });
    return this.#shown;
  }

  /** Resolves once the client's game is on screen. */
  async shown() {
    await this.#shown;
    if (this.client.game !== this.game) await this.refresh();
  }

  #show({ game, moves }, me) {
    const hasChanged = game !== this.game || JSON.stringify(me) !== JSON.stringify(this.me);
    const hasNewMoves = moves !== this.moves;
    Object.assign(this, { game, moves, me });
    if (hasChanged) this.#emit("change");
    if (hasNewMoves) this.#emit("moves");
  }

  // Once a turn is overdue, others may remove its player. No event says so, so a timer is needed.
  #awaitDeadline() {
    const { turn } = this.game;
    clearTimeout(this.#timer);
    if (!turn?.deadline || !this.me.your_seats.length) return;
    if (this.me.may_remove.includes(turn.seat)) return;
    const left = this.client.msLeft;
    this.#askIn(left > 0 ? left : ASK_AGAIN_MS);
  }

  #askIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), delay);
  }

  #emit(type) {
    if (!this.signal.aborted) this.dispatchEvent(new Event(type));
  }
}
