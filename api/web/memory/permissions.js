// What this browser may do in a game. It all comes from `/me`: the page has no rules of its own.

import { api } from "../lib/api.js";
import { credentialsFor } from "./credentials.js";

export const NO_PERMISSIONS = {
  your_seats: [],
  invite: null,
  actions: [],
  may_remove: [],
  may_autoplay: [],
  may_rename: [],
  may_fill: [],
  may_correct: [],
};

export async function permissionsIn(game, credential) {
  if (game.online && !credential) return NO_PERMISSIONS;
  try {
    return await api.getMe(game.id, { token: credential?.token });
  } catch (problem) {
    if (["token_required", "not_found"].includes(problem.code)) return NO_PERMISSIONS;
    throw problem;
  }
}

/** The seats that this tab plays. In a game that is not online, that is every human's seat. */
export function seatsIn({ players }, me) {
  const mine = ({ seat, bot }) => me.your_seats?.includes(seat) ?? !bot;
  return players.filter(mine).map(({ seat }) => seat);
}

/** The browser's credentials that still have a seat, each with the seats that it has now. */
export async function liveCredentials(game) {
  const check = async (credential) => ({
    ...credential,
    seats: seatsIn(game, await permissionsIn(game, credential)),
  });
  const credentials = await Promise.all(credentialsFor(game.id).map(check));
  return credentials.filter(({ seats }) => seats.length > 0);
}
