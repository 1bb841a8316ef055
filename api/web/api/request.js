// One HTTP request, retried after temporary failures.

import { noteDate } from "./server-clock.js";

const RETRY_DELAYS_MS = [250, 500, 1000, 2000, 4000];
const LONGEST_WAIT_MS = 5000;
const TIMEOUT_MS = 20_000;
const PASSING_STATUSES = [429, 502, 503, 504];
const NEEDS_KEY =
  "Games on this server are made elsewhere, and its tools are closed. Open a game from its link.";

/** An API error or a network failure. Branch on `code`; `message` is a sentence for the player. */
export class Problem extends Error {
  constructor(code, message, retryAfterMs = null) {
    super(message);
    this.code = code;
    /** Null when a retry would not help. */
    this.retryAfterMs = retryAfterMs;
  }
}

export const cancelled = () => new Problem("cancelled", "That was cancelled.");

/** Every try sends the same headers, so an `Idempotency-Key` among them covers all the tries. */
export async function request(method, path, options = {}) {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await send(method, path, options);
    } catch (problem) {
      if ((problem.retryAfterMs ?? Infinity) > LONGEST_WAIT_MS) throw problem;
      await new Promise((resolve) => setTimeout(resolve, Math.max(delay, problem.retryAfterMs)));
    }
  }
  return send(method, path, options);
}

/** Relative to the page, so that both can be served under a path prefix. */
export function urlOf(path) {
  return `v1/${path}`;
}

async function send(method, path, { body, headers, signal }) {
  let response;
  try {
    response = await fetch(urlOf(path), {
      method,
      headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
      body: body && JSON.stringify(body),
      // After a failover an ETag can repeat, so a stale cached copy could look current.
      cache: "no-store",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), signal].filter(Boolean)),
    });
    noteDate(response.headers.get("Date"));
    if (response.ok) return await response.json();
  } catch {
    if (signal?.aborted) throw cancelled();
    throw new Problem("unreachable", "The server cannot be reached. Check your connection.", 0);
  }
  throw await problemIn(response);
}

export async function problemIn(response) {
  // A proxy's error page is not JSON.
  const { code = "http_error", detail, errors } = await response.json().catch(() => ({}));
  if (code === "api_key_required") return new Problem(code, NEEDS_KEY);
  // A 422's own detail also names the field, which means nothing to a player.
  const message = errors?.[0].detail ?? detail ?? `The server answered ${response.status}.`;
  const retryAfterMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
  const passing = PASSING_STATUSES.includes(response.status);
  return new Problem(code, message, passing ? retryAfterMs : null);
}
