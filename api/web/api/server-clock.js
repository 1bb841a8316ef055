// The server's time, from its Date header. The device's own clock may be wrong by minutes.

const HEADER_LAG_MS = 2000;
let offset = null;

export function noteDate(header) {
  const measured = Date.parse(header) - Date.now();
  if (Number.isNaN(measured)) return;
  // Date is rounded down to the second, so the largest offset seen is the most accurate.
  // A much smaller one means that a clock was reset.
  if (offset === null || measured > offset || measured < offset - HEADER_LAG_MS) offset = measured;
}

/** Milliseconds until `time` by the server's clock. Negative once it has passed. */
export const msUntil = (time) => Date.parse(time) - Date.now() - offset;
