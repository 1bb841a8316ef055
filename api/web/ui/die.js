import { el } from "../lib/dom.js";

// The cells of a three-by-three grid that hold each face's pips.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A picture of a die, blank if it has no face. The caller labels it for screen readers. */
export function die(face = 0) {
  const pips = PIPS[face].map((cell) =>
    el("span.pip", { "--row": Math.floor(cell / 3) + 1, "--column": (cell % 3) + 1 }),
  );
  return el("span.die", { "data-face": face }, pips);
}

export function diceRow(faces) {
  const pictures = faces.map((face) => die(face));
  return el("span.dice-row", { role: "img", "aria-label": faces.join(", ") }, pictures);
}
