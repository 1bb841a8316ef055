import createClient from "openapi-fetch";
import type { components, paths } from "./yahtzee.js";

type Game = components["schemas"]["Game"];
type Problem = components["schemas"]["Problem"];

/** Plays a solo game, always taking the coach's best choice. */
export async function playGame(baseUrl: string): Promise<Game> {
  const api = createClient<paths>({ baseUrl });
  let game: Game = await answer(api.POST("/v1/games", { body: { players: ["Ada"] } }));
  const params = { path: { id: game.id } };

  while (game.status === "playing") {
    if (game.actions.includes("roll")) {
      game = await answer(api.POST("/v1/games/{id}/roll", { params }));
    }
    const [best] = (await answer(api.GET("/v1/games/{id}/advice", { params }))).choices;
    if (best?.action === "reroll") {
      const body = { keep_faces: best.keep_faces };
      game = await answer(api.POST("/v1/games/{id}/reroll", { params, body }));
    } else if (best?.action === "score") {
      const body = { category: best.category };
      game = await answer(api.POST("/v1/games/{id}/score", { params, body }));
    }
  }
  return game;
}

async function answer<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(error?.detail);
  return data;
}
