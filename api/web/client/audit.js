// Replays a game's throws from its revealed seed, by the formula in docs/rules.md.

import { toHex, YahtzeeError } from "./http.js";

const HMAC = { name: "HMAC", hash: "SHA-256" };
const utf8 = (text) => new TextEncoder().encode(text);

/** `moves` is the log as the server now gives it, and `seen` as it arrived during play. */
export async function auditDice({ game, commitment, moves, seen }) {
  const error = await firstError(game, commitment, moves, seen);
  return { error, throws: moves.filter((move) => move.thrown).length };
}

async function firstError({ revealed_seed: seed, status, version }, commitment, moves, seen) {
  if (!commitment) return "The server did not choose these dice, so it committed to no seed.";
  if (status !== "finished") return "The seed is secret until the game is over.";
  if (!crypto.subtle) {
    const detail =
      "Browsers offer the hashing that this check needs only over HTTPS or on localhost.";
    throw new YahtzeeError({ code: "insecure_context", detail });
  }
  if (!seed || toHex(await crypto.subtle.digest("SHA-256", utf8(seed))) !== commitment) {
    return "The seed is not the one that the server committed to.";
  }
  if (moves.length < version || moves.some((move, index) => move.number !== index + 1)) {
    return "The log is not whole.";
  }
  const key = await crypto.subtle.importKey("raw", utf8(seed), HMAC, false, ["sign"]);
  const wrong = (await firstWrongMove(key, moves)) ?? (await firstWrongMove(key, seen));
  return wrong ? `The dice of move ${wrong.number} do not follow from the seed.` : null;
}

async function firstWrongMove(key, moves) {
  const turns = new Map();
  for (const move of moves.filter(({ dice }) => dice)) {
    const label = `${move.seat}:${move.round}`;
    let { rolls, dice } = turns.get(label) ?? { rolls: 0, dice: [] };
    if (move.thrown) {
      rolls += 1;
      const digest = await crypto.subtle.sign(HMAC, key, utf8(`${label}:${rolls}`));
      const draw = BigInt(`0x${toHex(digest)}`);
      const face = (position) => Number((draw / 6n ** BigInt(position)) % 6n) + 1;
      dice = move.thrown.map((isThrown, position) => (isThrown ? face(position) : dice[position]));
      turns.set(label, { rolls, dice });
    }
    if (move.dice.join() !== dice.join()) return move;
  }
  return null;
}
