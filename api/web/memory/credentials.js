// A credential lets a player act in an online game: {gameId, token, invite, seats, since}.
// `since` is the game's version when the player joined.
// Each tab holds its own, so two tabs can be two players. The browser keeps a spare copy, so that
// closing a tab does not lose the seat. The storage keys stay as released: "pass:ID" and "passes".

import { browserStorage, tabStorage } from "../lib/storage.js";

const SPARES_KEPT = 200;

/** Makes a credential from the session that a create or a join gives. */
export function credentialFrom(client) {
  const { game, invite, seats } = client;
  return { gameId: game.id, token: client.save().token, invite, seats, since: game.version };
}

export function heldCredential(gameId) {
  return tabStorage.get(`pass:${gameId}`);
}

export function holdCredential(credential) {
  tabStorage.set(`pass:${credential.gameId}`, credential);
  keepSpare(credential);
}

/** This tab's credential first, and then the browser's others, the latest first. */
export function credentialsFor(gameId) {
  const held = heldCredential(gameId);
  const spares = allSpares().filter(
    (credential) => credential.gameId === gameId && credential.token !== held?.token,
  );
  return held ? [held, ...spares] : spares;
}

export function gamesWithCredentials() {
  return allSpares().map((credential) => credential.gameId);
}

/** A game's tokens work in its rematch too. */
export function carryCredentials({ id, next_game_id: gameId }) {
  for (const credential of credentialsFor(id).reverse()) {
    const keep = credential.token === heldCredential(id)?.token ? holdCredential : keepSpare;
    keep({ ...credential, gameId, since: 0 });
  }
}

function keepSpare(credential) {
  const others = allSpares().filter(
    (spare) => spare.gameId !== credential.gameId || spare.token !== credential.token,
  );
  browserStorage.set("passes", [credential, ...others].slice(0, SPARES_KEPT));
}

function allSpares() {
  return browserStorage.get("passes") ?? [];
}
