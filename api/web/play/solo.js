import { createGame, getGame } from "../api/routes.js";
import { browserStorage } from "../lib/storage.js";

/** The game for an address that names none: the unfinished one from last time, or a new one. */
export async function soloGame() {
  const lastId = browserStorage.get("solo");
  const last = lastId && (await getGame(lastId).catch(nullIfGone));
  if (last?.status === "playing") return last;
  const game = await createGame({});
  browserStorage.set("solo", game.id);
  return game;
}

function nullIfGone(problem) {
  if (problem.code === "not_found") return null;
  throw problem;
}
