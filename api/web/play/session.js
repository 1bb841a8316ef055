// One game as this tab knows it. Everything on screen is drawn from here, and nothing here draws.

import { rulesetInfo } from "../api/catalog.js";
import { watchGame } from "../api/events.js";
import { Problem } from "../api/request.js";
import * as api from "../api/routes.js";
import { heldPass, holdPass, passFrom } from "./passes.js";

const TURN_ACTIONS = ["roll", "reroll", "score", "pass"];

/** Dispatches "change" for the game or the pass, "moves" for the log, and "connection". */
export class Session extends EventTarget {
  moves = [];
  connection = "live";
  #pass;
  #invite;
  #versionInFlight = null;

  constructor(game, invite) {
    super();
    this.game = game;
    this.rules = rulesetInfo(game.ruleset);
    this.#pass = heldPass(game.id);
    this.#invite = invite;
  }

  get invite() {
    return this.#invite ?? this.#pass?.invite;
  }

  /** The seats that this tab plays: all of them, unless the game is online. */
  get seats() {
    return this.game.online ? this.seatsOf(this.#pass) : this.game.players.map(({ seat }) => seat);
  }

  get isHost() {
    return !this.game.online || this.seats.includes(this.game.host);
  }

  get isMyTurn() {
    return this.seats.includes(this.game.turn?.seat);
  }

  /** A seat given up in the lobby may have a new owner by now, which only the log reveals. */
  seatsOf(pass) {
    const gaveUp = (seat) =>
      this.game.players[seat].has_left ||
      this.moves.some(
        (move) => move.action === "leave" && move.seat === seat && move.number > pass.since,
      );
    return pass?.seats.filter((seat) => !gaveUp(seat)) ?? [];
  }

  /** `actions` says what the rules allow anyone. This adds whether it falls to this tab. */
  can(action) {
    if (!this.game.actions.includes(action)) return false;
    if (TURN_ACTIONS.includes(action)) return this.isMyTurn;
    if (action === "join") return Boolean(this.invite) && this.seats.length === 0;
    if (action === "rematch") return this.seats.length > 0;
    return this.isHost;
  }

  watch(signal) {
    const onEvent = ({ game, moves }) => {
      const seatsBefore = this.seats.length;
      this.moves = this.moves.concat(moves);
      this.#accept(game);
      if (this.seats.length < seatsBefore) this.#emit("change");
      this.#emit("moves", moves);
    };
    const onConnection = (connection) => {
      this.connection = connection;
      this.#emit("connection");
    };
    watchGame(this.game.id, { onEvent, onConnection, signal });
  }

  /** For a move that only makes sense against the dice and card that the player is looking at. */
  async move(action, body) {
    const { id, version } = this.game;
    if (this.#versionInFlight === version) return;
    this.#versionInFlight = version;
    try {
      this.#accept(await api.act(id, action, { body, version, token: this.#pass?.token }));
    } catch (problem) {
      if (problem.code !== "version_mismatch") throw problem;
      this.#accept(await api.getGame(id));
      throw new Problem(problem.code, "The game had moved on. This is how it stands now.");
    } finally {
      if (this.#versionInFlight === version) this.#versionInFlight = null;
    }
  }

  /** For "start" and "finish", which hold whatever the others have just done. */
  async command(action) {
    this.#accept(await api.act(this.game.id, action, { token: this.#pass?.token }));
  }

  async remove(seat) {
    this.#accept(await api.removePlayer(this.game.id, seat, { token: this.#pass.token }));
  }

  async join(name) {
    const joined = await api.act(this.game.id, "join", { body: { invite: this.invite, name } });
    this.#accept(joined);
    this.usePass(passFrom(joined));
  }

  usePass(pass) {
    holdPass(pass);
    this.#pass = pass;
    this.#emit("change");
  }

  /** Resolves to the rematch's id, making it if nobody has. The same token works there. */
  async rematch() {
    const { id, next_game_id } = this.game;
    const gameId = next_game_id ?? (await api.act(id, "rematch", { token: this.#pass?.token })).id;
    if (this.#pass) holdPass({ ...this.#pass, gameId, seats: this.seats, since: 0 });
    return gameId;
  }

  // Answers and events race, and a retry's answer can be old: only a later version counts.
  #accept(game) {
    if (game.version <= this.game.version) return;
    this.game = game;
    this.#emit("change");
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
