// The page's yahtzee-client.

import { Yahtzee, YahtzeeError } from "../client/index.js";

// The address is relative, so that a path prefix works. A player should hear of a failure soon.
export const api = new Yahtzee({ baseUrl: ".", retryMs: 8000 });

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
