// What this browser may do in a game. The server says, and the page holds no such rule.

import { getMe } from "../api/routes.js";
import { passesFor } from "./passes.js";

export const NO_RIGHTS = {
  your_seats: [],
  invite: null,
  actions: [],
  may_remove: [],
  may_autoplay: [],
  may_rename: [],
  may_fill: [],
  may_correct: [],
};

export async function rightsIn(game, pass) {
  if (game.online && !pass) return NO_RIGHTS;
  try {
    return await getMe(game.id, pass?.token);
  } catch (problem) {
    if (["token_required", "not_found"].includes(problem.code)) return NO_RIGHTS;
    throw problem;
  }
}

/** The seats that these rights play: every person's, unless the game is online. */
export function seatsIn({ players }, me) {
  const mine = ({ seat, bot }) => me.your_seats?.includes(seat) ?? !bot;
  return players.filter(mine).map(({ seat }) => seat);
}

/** The browser's passes that still have a seat, each with the seats that it has now. */
export async function livePasses(game) {
  const check = async (pass) => ({ ...pass, seats: seatsIn(game, await rightsIn(game, pass)) });
  const passes = await Promise.all(passesFor(game.id).map(check));
  return passes.filter(({ seats }) => seats.length > 0);
}
