// The names of players and boxes, made safe to put inside a sentence.

import { el } from "../../lib/dom.js";
import { capitalised, isolated } from "../../lib/format.js";

// Cyrillic and Greek letters, and the Latin ones that they or their capitals pass for. So does I for l.
const LOOKALIKES = "авекмнорстухѕјіԁαβεζηικμνορτυχi";
const LATIN = "abekmhopctyxsjldabezhlkmnoptyxl";
const LETTERS_SHOWN = 16; // The card has room for about this many.

export function nameOf(game, seat) {
  return isolated(game.players[seat].name) + suffixOf(game, seat);
}

/** A long name is truncated, but its suffix stays visible. */
export function nameTag(game, seat) {
  const name = el("bdi", game.players[seat].name);
  return el("span.name", { title: nameOf(game, seat) }, name, suffixOf(game, seat));
}

/** Players whose names look alike are told apart by the number of their seat. */
function suffixOf({ players }, seat) {
  const own = looksOf(players[seat].name);
  return players.filter(({ name }) => looksOf(name) === own).length > 1 ? ` (${seat + 1})` : "";
}

function looksOf(name) {
  const visible = name.normalize("NFKC").replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
  const letters = [...visible.toLowerCase()].slice(0, LETTERS_SHOWN);
  return letters.map((letter) => LATIN[LOOKALIKES.indexOf(letter)] ?? letter).join("");
}

/** A roll's type can be chance even on a card that has no such box. */
export function labelOf({ boxes }, category) {
  return isolated(boxes.find((box) => box.category === category)?.label ?? capitalised(category));
}

/** A box with its column, if there are several: "Fours ×2", or else "Fours, column 2". */
export function placeName(rules, { category, column }) {
  const label = labelOf(rules, category);
  if (!column) return label;
  const allDiffer = new Set(rules.columns).size === rules.columns.length;
  return allDiffer ? `${label} ×${rules.columns[column - 1]}` : `${label}, column ${column}`;
}
