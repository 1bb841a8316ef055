// The page's yahtzee-client.

import { Yahtzee, YahtzeeError } from "../client/index.js";

// The address is relative, so that a path prefix works. A player should hear of a failure soon, but
// the first move against a bot on a new card can take the server over ten seconds.
export const api = new Yahtzee({ baseUrl: ".", retryMs: 14_000 });

let heavyWork = Promise.resolve();

/** Runs expensive requests one at a time. One whose `signal` has aborted is skipped. */
export function queued(signal, request) {
  const response = heavyWork.then(() => {
    if (signal.aborted)
      throw new YahtzeeError({ code: "cancelled", detail: "That was cancelled." });
    return request();
  });
  heavyWork = Promise.allSettled([response]);
  return response;
}
