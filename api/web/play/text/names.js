// The names of players and boxes, made safe to put inside a sentence.

import { el } from "../../lib/dom.js";
import { capitalised, isolated } from "../../lib/format.js";

export function nameOf(game, seat) {
  return isolated(game.players[seat].name) + suffixOf(game, seat);
}

/** The name on one line. A long name is truncated, but its suffix stays visible. */
export function nameTag(game, seat) {
  const name = el("bdi", game.players[seat].name);
  return el("span.name", { title: nameOf(game, seat) }, name, suffixOf(game, seat));
}

/** Players of the same name are told apart by the number of their seat. */
function suffixOf({ players }, seat) {
  const plain = (player) => player.name.normalize("NFKC").toLowerCase();
  const namesakes = players.filter((player) => plain(player) === plain(players[seat]));
  return namesakes.length > 1 ? ` (${seat + 1})` : "";
}

/** A roll's type can be chance even on a card that has no such box. */
export function labelOf({ boxes }, category) {
  return isolated(boxes.find((box) => box.category === category)?.label ?? capitalised(category));
}
