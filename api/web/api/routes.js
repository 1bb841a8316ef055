// Every route that the page calls.

import { toHex } from "../lib/format.js";
import { request, urlOf } from "./request.js";

const get = (path) => request("GET", path);
const post = (path, body) => request("POST", path, { body });
const gamePath = (id) => `games/${encodeURIComponent(id)}`;

export const listCategories = () => get("categories");
export const listRulesets = () => get("rulesets");

export const getGame = (id) => get(gamePath(id));
export const listMoves = (id) => get(`${gamePath(id)}/moves`);
export const getGameAdvice = (id) => get(`${gamePath(id)}/advice`);
export const reviewGame = (id) => get(`${gamePath(id)}/review`);
export const eventsUrl = (id, after) => urlOf(`${gamePath(id)}/events?after=${after}`);
export const getOdds = (position) => post("odds", position);

export const newRoll = () => post("rolls");
export const classifyRoll = (dice) => post("rolls/classify", { dice });
export const sortDigits = (digits) => post("digits/sort", { digits });
export const generateDigits = (count) => post("digits/generate", { count });
export const simulateFourOfAKind = (options) => post("simulations/four-of-a-kind", options);

export const createGame = (settings) => change("POST", "games", { body: settings });

/** `action` is one of a game's `actions`, each of which names its route. */
export const act = (id, action, terms) => change("POST", `${gamePath(id)}/${action}`, terms);

export const removePlayer = (id, seat, terms) =>
  change("DELETE", `${gamePath(id)}/players/${seat}`, terms);

/** The key makes a retry safe. With `version`, a change is refused if the game has moved on. */
function change(method, path, { body, token, version }) {
  const headers = { "Idempotency-Key": newKey() };
  if (token) headers.Authorization = `Bearer ${token}`;
  if (version !== undefined) headers["If-Match"] = `"${version}"`;
  return request(method, path, { body, headers });
}

// Not crypto.randomUUID(), which browsers withhold from plain-HTTP addresses on a LAN.
function newKey() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}
