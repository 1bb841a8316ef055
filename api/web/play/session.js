// One game as this tab plays it. Everything on screen is drawn from here, and nothing here draws.

import { Problem } from "../api/request.js";
import { changeGame, getGameRuleset } from "../api/routes.js";
import { recallGames, rememberGame, rememberRematch } from "../memory/games.js";
import { joinOnce } from "../memory/joining.js";
import { heldPass, holdPass, passesFor, passFrom } from "../memory/passes.js";
import { livePasses, rightsIn, seatsIn } from "../memory/rights.js";
import { Draft } from "./draft.js";
import { LiveGame } from "./live-game.js";

const TURN_ACTIONS = ["roll", "reroll", "score", "pass"];

export async function openSession(game, invite, signal) {
  const [rules, passes] = await Promise.all([getGameRuleset(game.id), findPasses(game)]);
  const held = heldPass(game.id);
  // A pass that has lost its seat still serves to tell its player so.
  const pass = held
    ? (passes.find(({ token }) => token === held.token) ?? held)
    : (passes[0] ?? passesFor(game.id)[0]);
  if (pass) holdPass(pass);
  const me = await rightsIn(game, pass);
  return new Session({ game, me, pass, signal }, { rules, invite, passes });
}

async function findPasses(game) {
  if (!game.online) return [];
  // It may be the rematch of a game that this browser has a seat in.
  if (passesFor(game.id).length === 0) await recallGames();
  return livePasses(game);
}

class Session extends LiveGame {
  #invite;
  #passes;
  #versionInFlight = null;
  #undoing = Promise.resolve();

  constructor(live, { rules, invite, passes }) {
    super(live);
    this.rules = rules;
    this.#invite = invite;
    this.#passes = passes;
    this.draft = new Draft(this.game);
    this.addEventListener("change", () => this.draft.follow(this.game));
    if (this.seats.length > 0) rememberGame(this.game.id);
  }

  get invite() {
    return this.me.invite ?? this.#invite ?? this.pass?.invite;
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

  /** The passes of others who play this game in this browser. */
  get otherPasses() {
    const isSeated = (pass) => pass.seats.some((seat) => !this.game.players[seat].has_left);
    return this.#passes.filter((pass) => pass.token !== this.pass?.token && isSeated(pass));
  }

  /** `me` is read after `game`, so it may be about a later turn than the one on screen. */
  can(action) {
    if (TURN_ACTIONS.includes(action) && !this.isMyTurn) return false;
    return this.game.actions.includes(action) && this.me.actions.includes(action);
  }

  /** For a move that only makes sense against the dice and card that the player is looking at. */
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

  /** For "start" and "finish", which hold whatever the others have just done. */
  command(action) {
    return this.#change("POST", action);
  }

  /** `version` is the one at which the player chose: by a later one the seat may be another's. */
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
    const pass = passFrom(joined);
    holdPass(pass);
    await this.accept(joined);
    await this.usePass(pass);
    // The answer may be that of an earlier try, under another name.
    const [seat] = pass.seats;
    const misnamed = joined.players[seat].name !== name.trim();
    if (misnamed && this.me.may_rename.includes(seat)) await this.rename(seat, name);
  }

  usePass(pass) {
    holdPass(pass);
    rememberGame(this.game.id);
    this.pass = pass;
    this.#passes = [pass, ...this.otherPasses];
    return this.askRights();
  }

  /** Resolves to the rematch's id, making it if nobody has. */
  async rematch() {
    const { id, next_game_id: made } = this.game;
    const next = made ?? (await changeGame("POST", id, "rematch", { token: this.pass?.token })).id;
    return this.seats.length > 0 ? rememberRematch({ id, next_game_id: next }) : next;
  }

  async #change(method, route, terms) {
    const { id } = this.game;
    rememberGame(id);
    try {
      await this.accept(await changeGame(method, id, route, { ...terms, token: this.pass?.token }));
    } catch (problem) {
      if (["version_mismatch", "not_found"].includes(problem.code)) await this.catchUp();
      if (problem.code !== "version_mismatch") throw problem;
      throw new Problem(problem.code, "The game had moved on. This is how it stands now.");
    }
  }
}
