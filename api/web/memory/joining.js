// A join whose answer is lost has still taken a seat. So its key is kept until an answer comes,
// and any later try, from any tab, repeats that request and gets that seat.

import { changeGame, newKey } from "../api/routes.js";
import { recentValues } from "../lib/storage.js";

const unanswered = recentValues("joins");

export const unansweredJoin = (id) => unanswered.get(id)?.body;

export async function joinOnce(id, body) {
  const terms = unanswered.get(id) ?? { key: newKey(), body };
  unanswered.set(id, terms);
  try {
    const joined = await changeGame("POST", id, "join", terms);
    unanswered.delete(id);
    return joined;
  } catch (problem) {
    if (problem.retryAfterMs === null) unanswered.delete(id);
    throw problem;
  }
}
