// A commitment proves something only if this browser saved it before the seed was revealed.

import { recentValues } from "../lib/storage.js";

const noted = recentValues("commitments");

/** `{commitment, version}` from when this browser first saw the game in progress, if it did. */
export const notedCommitment = (id) => noted.get(id);

export function noteCommitment({ id, commitment, revealed_seed, version }) {
  if (commitment && !revealed_seed && !noted.get(id)) noted.set(id, { commitment, version });
}
