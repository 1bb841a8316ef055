// A pass is what lets a player act in an online game: {gameId, token, invite, seats, since}.
// Each tab holds its own, so two tabs can be two players. The browser keeps a spare copy, so that
// closing a tab does not cost the seat.

import { browserStorage, tabStorage } from "../lib/storage.js";

const SPARES_KEPT = 30;

/** From the answer to a create or a join. Null for a game that is not online. */
export function passFrom({ id, token, invite, your_seats, version }) {
  return token && { gameId: id, token, invite, seats: your_seats, since: version };
}

export function heldPass(gameId) {
  return tabStorage.get(`pass:${gameId}`);
}

export function holdPass(pass) {
  tabStorage.set(`pass:${pass.gameId}`, pass);
  const others = allSpares().filter(
    (spare) => spare.gameId !== pass.gameId || spare.token !== pass.token,
  );
  browserStorage.set("passes", [pass, ...others].slice(0, SPARES_KEPT));
}

export function sparePasses(gameId) {
  return allSpares().filter((pass) => pass.gameId === gameId);
}

function allSpares() {
  return browserStorage.get("passes") ?? [];
}
