// Shows whether the dice were the ones that the server committed to before the first roll.

import { listMoves } from "../../api/routes.js";
import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { recentValues } from "../../lib/storage.js";
import { awaited, panel } from "../../ui/parts.js";
import { verifyDice } from "./verify-dice.js";

const NO_HASHING =
  "Browsers offer the hashing that this check needs only over HTTPS or on localhost. " +
  "You can still check these values elsewhere.";

const SEEN_TOO_LATE =
  "The dice follow from the seed. But this browser first saw the commitment together with the " +
  "seed, so it cannot tell that the seed was fixed in advance.";
const noted = recentValues("commitments");

/** A commitment proves something only if this browser saved it before the seed was revealed. */
export function noteCommitment({ id, commitment, revealed_seed, version }) {
  if (commitment && !revealed_seed && !noted.get(id)) noted.set(id, { commitment, version });
}

/** Null where the server chose no seed: with hand-entered dice, or the creator's own seed. */
export function fairnessPanel(game) {
  const { id, revealed_seed: seed } = game;
  if (!seed) return null;
  const { commitment } = noted.get(id) ?? game;
  return panel(
    "Were the dice fair?",
    crypto.subtle ? awaited(() => verdict(id, seed, commitment)) : el("p.muted", NO_HASHING),
    el(
      "dl.hashes",
      [el("dt", "Commitment"), el("dd", el("code", commitment))],
      [el("dt", "Seed"), el("dd", el("code", seed))],
    ),
  );
}

async function verdict(id, seed, commitment) {
  const { moves } = await listMoves(id);
  const { error, throws } = await verifyDice({ seed, commitment, moves });
  if (error) return el("p", el("b.bad", "The check failed. "), error);
  if (!noted.get(id)) return el("p", el("b", "Not proven. "), SEEN_TOO_LATE);
  const missed = moves.slice(0, noted.get(id).version).filter((move) => move.thrown).length;
  return el(
    "p",
    el("b.good", "Verified. "),
    `The seed matches the commitment, and your browser replayed ${count(throws, "throw")} from it.`,
    missed > 0 &&
      ` It saw the commitment only after ${count(missed, "throw")}, which it cannot vouch for.`,
  );
}
