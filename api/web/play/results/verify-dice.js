// Replays a game's throws from its revealed seed, trusting nothing that the server worked out.

import { toHex } from "../../lib/format.js";

const HMAC = { name: "HMAC", hash: "SHA-256" };
const utf8 = (text) => new TextEncoder().encode(text);

/** Resolves to `{throws}`, the number checked, or to `{error}`, a message. */
export async function verifyDice({ seed, commitment, moves }) {
  if (toHex(await crypto.subtle.digest("SHA-256", utf8(seed))) !== commitment) {
    return { error: "The seed is not the one that the server committed to." };
  }
  const key = await crypto.subtle.importKey("raw", utf8(seed), HMAC, false, ["sign"]);
  let throws = 0;
  let roll = 0;
  let showing = [];
  for (const move of moves.filter(({ dice }) => dice)) {
    if (move.thrown) {
      throws += 1;
      roll = move.action === "roll" ? 1 : roll + 1;
      const faces = await facesFor(key, `${move.seat}:${move.round}:${roll}`);
      showing = faces.map((face, place) => (move.thrown[place] ? face : showing[place]));
    }
    if (move.dice.join() !== showing.join()) {
      return { error: `The dice of move ${move.number} do not follow from the seed.` };
    }
  }
  return { throws };
}

// The HMAC is read as one big number, whose last five digits in base 6 are the dice.
async function facesFor(key, message) {
  const draw = BigInt(`0x${toHex(await crypto.subtle.sign(HMAC, key, utf8(message)))}`);
  return [0n, 1n, 2n, 3n, 4n].map((place) => Number((draw / 6n ** place) % 6n) + 1);
}
