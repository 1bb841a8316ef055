// The state and moves of one game in this tab. The screen reads it; it never touches the DOM.

import { YahtzeeError } from "../../client/index.js";
import { api } from "../../lib/api.js";
import { noteCommitment, notedCommitment } from "../../memory/commitments.js";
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
import { leavingOf } from "./history.js";
import { LiveGame } from "./live-game.js";
import { previewOptions } from "./preview.js";

const TURN_ACTIONS = ["roll", "reroll", "score", "pass"];

export async function openSession(game, invite, signal) {
  noteCommitment(game);
  const credentials = await findCredentials(game);
  const held = heldCredential(game.id);
  // Keep a credential that has lost its seat, so that the page can tell its player why.
  const credential = held
    ? (credentials.find(({ token }) => token === held.token) ?? held)
    : (credentials[0] ?? credentialsFor(game.id)[0]);
  if (credential) holdCredential(credential);
  const client = await resume(game.id, credential, signal);
  try {
    const { game: shown } = client;
    const [rules, me] = await Promise.all([client.getRuleset(), permissionsIn(game, credential)]);
    return new Session(
      { client, game: shown, me, credential, signal },
      { rules, invite, credentials },
    );
  } catch (error) {
    client.close();
    throw error;
  }
}

async function resume(id, credential, signal) {
  const saved = { id, commitment: notedCommitment(id)?.commitment };
  return api.resume({ ...saved, token: credential?.token }, { signal }).catch((error) => {
    if (error.code !== "token_required") throw error;
    return api.resume(saved, { signal });
  });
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
    this.draft = new Draft(this.game, rules.dice_count, (dice) => previewOptions(this, dice));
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
    // The log decides, since someone else may have taken a seat that was given up.
    const isSeated = ({ seats, since }) =>
      seats.some((seat) => !leavingOf({ seats: [seat], since }, this.moves));
    return this.#credentials.filter(
      (credential) => credential.token !== this.credential?.token && isSeated(credential),
    );
  }

  /** `me` is read after `game`, so it may be about a later turn than the one on screen. */
  can(action) {
    if (TURN_ACTIONS.includes(action) && !this.isMyTurn) return false;
    return this.game.actions.includes(action) && this.me.actions.includes(action);
  }

  /** A second tap while the first is under way is ignored. */
  async move(action, body) {
    const { version } = this.game;
    if (this.#versionInFlight === version) return;
    this.#versionInFlight = version;
    try {
      await this.#onScreen((client) => client[action](body));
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

  /** `action` is "start" or "finish". */
  command(action) {
    return this.#change((client) => client[action]());
  }

  leave() {
    return this.#change((client) => client.leave());
  }

  /** Removes whoever had the seat at version `since`, whatever the other players have done since. */
  async remove(seat, since) {
    const { game, moves } = this.client;
    if (leavingOf({ seats: [seat], since }, moves)) {
      throw new YahtzeeError({ code: "not_found", detail: "That player has already left." });
    }
    await this.#change((client) => client.remove(seat, { version: game.version })).catch(
      (error) => {
        if (error.code !== "version_mismatch" || this.client.game === game) throw error;
        return this.remove(seat, since);
      },
    );
  }

  autoplay(seat) {
    return this.#onScreen((client) => client.autoplay(seat));
  }

  rename(seat, name, signal) {
    return this.#change((client) => client.rename(seat, { name }, { signal }));
  }

  write(seat, category, body, signal) {
    return this.#onScreen((client) => client.write(seat, category, body, { signal }));
  }

  async join(name) {
    const joined = await joinOnce(this.game.id, { invite: this.invite, name });
    const credential = credentialFrom(joined);
    joined.close();
    await this.useCredential(credential);
    // This may be the replayed response to an earlier attempt, which used another name.
    const [seat] = credential.seats;
    const misnamed = this.game.players[seat]?.name !== name.trim();
    if (misnamed && this.me.may_rename.includes(seat)) await this.rename(seat, name);
  }

  async useCredential(credential) {
    holdCredential(credential);
    rememberGame(this.game.id);
    const client = await resume(this.game.id, credential, this.signal);
    const others = this.#credentials.filter(({ token }) => token !== credential.token);
    this.#credentials = [credential, ...others];
    await this.switchTo(client, credential);
  }

  /** Resolves to the rematch's id, making it if nobody has. */
  async rematch() {
    const { id, next_game_id: made } = this.game;
    const next = made ?? (await this.#makeRematch());
    return this.seats.length > 0 ? rememberRematch({ id, next_game_id: next }) : next;
  }

  async #makeRematch() {
    // If the others have left, a lobby lets them or someone new come in.
    const lobby = !this.hasCompany && this.game.players.some((player) => player.has_left);
    const next = await this.client.rematch({ lobby });
    next.close();
    return next.game.id;
  }

  /** The client checks a move against its own game, which is ahead of the screen while `/me` loads. */
  async #onScreen(move) {
    const cardOf = ({ scores, columns, yahtzee_bonus }) => [scores, columns, yahtzee_bonus];
    const chosenIn = ({ round, turn, players }) =>
      JSON.stringify([round, { ...turn, deadline: null }, players.map(cardOf)]);
    if (chosenIn(this.game) === chosenIn(this.client.game)) return this.#change(move);
    await this.shown();
    throw new YahtzeeError({ code: "version_mismatch", detail: "The screen was out of date." });
  }

  async #change(change) {
    rememberGame(this.game.id);
    await change(this.client).finally(() => this.shown());
  }
}
