// A join can take a seat even though its response is lost. So its idempotency key is saved until a
// response arrives. A later attempt, from any tab, repeats that request and gets the same seat.

import { changeGame, newKey } from "../api/routes.js";
import { recentValues } from "../lib/storage.js";

const pending = recentValues("joins");

export const pendingJoin = (id) => pending.get(id)?.body;

export async function joinOnce(id, body) {
  const options = pending.get(id) ?? { key: newKey(), body };
  pending.set(id, options);
  try {
    const joined = await changeGame("POST", id, "join", options);
    pending.delete(id);
    return joined;
  } catch (problem) {
    if (problem.retryAfterMs === null) pending.delete(id);
    throw problem;
  }
}
