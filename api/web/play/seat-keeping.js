// Takes a player to a seat that is theirs though this tab has not been told of it.

import { getGame } from "../api/routes.js";
import { goToGame } from "../lib/links.js";
import { tabStorage } from "../lib/storage.js";
import { unansweredJoin } from "../memory/joining.js";

/** Repeats a join whose answer never came. */
export async function finishJoining(session) {
  const join = session.seats.length === 0 && unansweredJoin(session.game.id);
  if (join) await session.join(join.name);
}

/** A rematch starts at once, with everyone's seat in it and the clock running. */
export async function followRematch(session) {
  const { online, next_game_id: next } = session.game;
  // Only once, so that the Back button can still reach the result.
  if (!online || !next || session.seats.length === 0 || tabStorage.get(`visited:${next}`)) return;
  const { status } = await getGame(next);
  if (status !== "finished" && !session.signal.aborted) goToGame(await session.rematch());
}

export function noteVisit({ id, online }) {
  if (online) tabStorage.set(`visited:${id}`, true);
}
