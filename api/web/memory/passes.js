// A pass is what lets a player act in an online game: {gameId, token, invite, seats, since}.
// Each tab holds its own, so two tabs can be two players. The browser keeps a spare copy, so that
// closing a tab does not cost the seat.

import { browserStorage, tabStorage } from "../lib/storage.js";

const SPARES_KEPT = 200;

/** From the answer to a create or a join. */
export function passFrom({ id, token, invite, your_seats, version }) {
  return { gameId: id, token, invite, seats: your_seats, since: version };
}

export function heldPass(gameId) {
  return tabStorage.get(`pass:${gameId}`);
}

export function holdPass(pass) {
  tabStorage.set(`pass:${pass.gameId}`, pass);
  keepSpare(pass);
}

/** This tab's pass first, and then the browser's others, the latest first. */
export function passesFor(gameId) {
  const held = heldPass(gameId);
  const spares = allSpares().filter((pass) => pass.gameId === gameId && pass.token !== held?.token);
  return held ? [held, ...spares] : spares;
}

export function gamesWithPasses() {
  return allSpares().map((pass) => pass.gameId);
}

/** A game's tokens work in its rematch too. */
export function carryPasses({ id, next_game_id: gameId }) {
  for (const pass of passesFor(id).reverse()) {
    const keep = pass.token === heldPass(id)?.token ? holdPass : keepSpare;
    keep({ ...pass, gameId, since: 0 });
  }
}

function keepSpare(pass) {
  const others = allSpares().filter(
    (spare) => spare.gameId !== pass.gameId || spare.token !== pass.token,
  );
  browserStorage.set("passes", [pass, ...others].slice(0, SPARES_KEPT));
}

function allSpares() {
  return browserStorage.get("passes") ?? [];
}
