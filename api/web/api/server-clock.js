// The server's time, from the Date header of its answers. A device's clock may be minutes out.

const HEADER_LAG_MS = 2000;
let offset = null;

export function noteDate(header) {
  const measured = Date.parse(header) - Date.now();
  if (Number.isNaN(measured)) return;
  // The header is rounded down, so the highest reading is the best until a clock is reset.
  if (offset === null || measured > offset || measured < offset - HEADER_LAG_MS) offset = measured;
}

/** Negative once that time has passed. */
export const msUntil = (time) => Date.parse(time) - Date.now() - offset;
