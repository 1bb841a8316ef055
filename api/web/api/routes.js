// Every route that the page calls.

import { toHex } from "../lib/format.js";
import { cancelled, request, urlOf } from "./request.js";

const get = (path, headers) => request("GET", path, { headers });
const post = (path, body) => request("POST", path, { body });
const gamePath = (id) => `games/${encodeURIComponent(id)}`;
const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

export const listRulesets = () => get("rulesets");
export const listAllRulesets = () => get("rulesets?all=true");

export const getGame = (id) => get(gamePath(id));
export const listGames = (ids) => get(`games?${new URLSearchParams({ ids })}`);
export const getGameRuleset = (id) => get(`${gamePath(id)}/ruleset`);
export const getMe = (id, token) => get(`${gamePath(id)}/me`, bearer(token));
export const listMoves = (id) => get(`${gamePath(id)}/moves`);
export const eventsUrl = (id, after) => urlOf(`${gamePath(id)}/events?after=${after}`);

export const getAdvice = (id) => get(`${gamePath(id)}/advice`);
export const getAdviceToWin = (id, signal) => getHeavy(`${gamePath(id)}/advice?goal=win`, signal);
export const getForecast = (id, at, signal) =>
  getHeavy(`${gamePath(id)}/forecast?at=${at}`, signal);
export const reviewGame = (id, signal) => getHeavy(`${gamePath(id)}/review`, signal);
export const getOdds = (position) => post("odds", position);

export const newRoll = () => post("rolls");
export const classifyRoll = (dice) => post("rolls/classify", { dice });
export const sortDigits = (digits) => post("digits/sort", { digits });
export const generateDigits = (count) => post("digits/generate", { count });
export const simulateFourOfAKind = (options) => post("simulations/four-of-a-kind", options);

export const createGame = (body, signal) => change("POST", "games", { body, signal });

/** `route` is the path after the game's id, such as "roll" or "players/1". */
export const changeGame = (method, id, route, options) =>
  change(method, `${gamePath(id)}/${route}`, options);

/** The idempotency key makes a retry safe. `version` is sent as If-Match. */
function change(method, path, { body, token, version, signal, key = newKey() }) {
  const headers = { "Idempotency-Key": key, ...bearer(token) };
  if (version !== undefined) headers["If-Match"] = `"${version}"`;
  return request(method, path, { body, headers, signal });
}

// Not crypto.randomUUID(), which browsers withhold from plain-HTTP addresses on a LAN.
export function newKey() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}

let heavyWork = Promise.resolve();

/** Queues expensive requests to run one at a time. One whose `signal` has aborted is skipped. */
function getHeavy(path, signal) {
  const response = heavyWork.then(() => (signal.aborted ? Promise.reject(cancelled()) : get(path)));
  heavyWork = Promise.allSettled([response]);
  return response;
}
