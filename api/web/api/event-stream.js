// One connection to a stream of Server-Sent Events. It uses fetch because EventSource hides error
// statuses and heartbeats. Without heartbeats, a dead connection looks like a quiet game.

import { problemIn } from "./request.js";

const LONGEST_SILENCE_MS = 35_000; // Two heartbeats missed.

/** Yields each event's data. Throws if the stream is rejected, breaks or falls silent. */
export async function* readEvents(url, signal) {
  const hangUp = new AbortController();
  let watchdog;
  function expectMore() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => hangUp.abort(), LONGEST_SILENCE_MS);
  }

  try {
    expectMore();
    const options = { cache: "no-store", signal: AbortSignal.any([signal, hangUp.signal]) };
    const response = await fetch(url, options);
    if (!response.ok) throw await problemIn(response);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      expectMore();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      // This server writes an event's data on one line.
      for (const line of lines) if (line.startsWith("data:")) yield JSON.parse(line.slice(5));
    }
  } finally {
    clearTimeout(watchdog);
    hangUp.abort();
  }
}
