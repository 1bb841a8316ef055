// The state and moves of one game in this tab. The screen reads it; it never touches the DOM.

import { Problem } from "../../api/request.js";
import { changeGame, getGameRuleset } from "../../api/routes.js";
import {
  credentialFrom,
  credentialsFor,
  heldCredential,
  holdCredential,
} from "../../memory/credentials.js";
import { recallGames, rememberGame, rememberRematch } from "../../memory/games.js";
import { joinOnce } from "../../memory/joining.js";
import { liveCredentials, permissionsIn, seatsIn } from "../../memory/permissions.js";
import { Draft } from "./draft.js";
import { LiveGame } from "./live-game.js";

const TURN_ACTIONS = ["roll", "reroll", "score", "pass"];

export async function openSession(game, invite, signal) {
  const [rules, credentials] = await Promise.all([getGameRuleset(game.id), findCredentials(game)]);
  const held = heldCredential(game.id);
  // Keep a credential that has lost its seat, so that the page can tell its player why.
  const credential = held
    ? (credentials.find(({ token }) => token === held.token) ?? held)
    : (credentials[0] ?? credentialsFor(game.id)[0]);
  if (credential) holdCredential(credential);
  const me = await permissionsIn(game, credential);
  return new Session({ game, me, credential, signal }, { rules, invite, credentials });
}

async function findCredentials(game) {
  if (!game.online) return [];
  // It may be the rematch of a game that this browser has a seat in.
  if (credentialsFor(game.id).length === 0) await recallGames();
  return liveCredentials(game);
}

class Session extends LiveGame {
  #invite;
  #credentials;
  #versionInFlight = null;
  #undoing = Promise.resolve();

  constructor(live, { rules, invite, credentials }) {
    super(live);
    this.rules = rules;
    this.#invite = invite;
    this.#credentials = credentials;
    this.draft = new Draft(this.game);
    this.addEventListener("change", () => this.draft.follow(this.game));
    if (this.seats.length > 0) rememberGame(this.game.id);
  }

  get invite() {
    return this.me.invite ?? this.#invite ?? this.credential?.invite;
  }

  get seats() {
    return seatsIn(this.game, this.me);
  }

  get isMyTurn() {
    return this.seats.includes(this.game.turn?.seat);
  }

  /** Whether anyone at another screen is in the game. */
  get hasCompany() {
    const isOther = ({ seat, bot, has_left }) => !bot && !has_left && !this.seats.includes(seat);
    return this.game.players.some(isOther);
  }

  /** The credentials of others who play this game in this browser. */
  get otherCredentials() {
    const isSeated = (credential) =>
      credential.seats.some((seat) => !this.game.players[seat].has_left);
    return this.#credentials.filter(
      (credential) => credential.token !== this.credential?.token && isSeated(credential),
    );
  }

  /** `me` is read after `game`, so it may be about a later turn than the one on screen. */
  can(action) {
    if (TURN_ACTIONS.includes(action) && !this.isMyTurn) return false;
    return this.game.actions.includes(action) && this.me.actions.includes(action);
  }

  /** Sends a move with If-Match, so that it applies only to the state that is on screen. */
  async move(action, body) {
    const { version } = this.game;
    if (this.#versionInFlight === version) return;
    this.#versionInFlight = version;
    try {
      await this.#change("POST", action, { body, version });
    } finally {
      if (this.#versionInFlight === version) this.#versionInFlight = null;
    }
  }

  /** Each call takes back one more move, however fast they come. */
  undo() {
    const undone = this.#undoing.then(() => this.can("undo") && this.move("undo"));
    this.#undoing = Promise.allSettled([undone]);
    return undone;
  }

  /** Sends "start" or "finish" without If-Match, since other players' moves do not affect them. */
  command(action) {
    return this.#change("POST", action);
  }

  /** `version` is the one that the player saw. In a later one, someone else may have the seat. */
  remove(seat, version) {
    return this.#change("DELETE", `players/${seat}`, { version });
  }

  autoplay(seat) {
    return this.#change("POST", `players/${seat}/autoplay`, { version: this.game.version });
  }

  rename(seat, name) {
    return this.#change("PATCH", `players/${seat}`, { body: { name } });
  }

  write(seat, category, body) {
    const { version } = this.game;
    return this.#change("PUT", `players/${seat}/scores/${category}`, { body, version });
  }

  async join(name) {
    const joined = await joinOnce(this.game.id, { invite: this.invite, name });
    const credential = credentialFrom(joined);
    holdCredential(credential);
    await this.accept(joined);
    await this.useCredential(credential);
    // This may be the replayed response to an earlier attempt, which used another name.
    const [seat] = credential.seats;
    const misnamed = joined.players[seat].name !== name.trim();
    if (misnamed && this.me.may_rename.includes(seat)) await this.rename(seat, name);
  }

  useCredential(credential) {
    holdCredential(credential);
    rememberGame(this.game.id);
    this.credential = credential;
    this.#credentials = [credential, ...this.otherCredentials];
    return this.loadPermissions();
  }

  /** Resolves to the rematch's id, making it if nobody has. */
  async rematch() {
    const { id, next_game_id: made } = this.game;
    const next =
      made ?? (await changeGame("POST", id, "rematch", { token: this.credential?.token })).id;
    return this.seats.length > 0 ? rememberRematch({ id, next_game_id: next }) : next;
  }

  async #change(method, route, options) {
    const { id } = this.game;
    rememberGame(id);
    try {
      await this.accept(
        await changeGame(method, id, route, { ...options, token: this.credential?.token }),
      );
    } catch (problem) {
      if (["version_mismatch", "not_found"].includes(problem.code)) await this.catchUp();
      if (problem.code !== "version_mismatch") throw problem;
      throw new Problem(problem.code, "The game had moved on. This is how it stands now.");
    }
  }
}
