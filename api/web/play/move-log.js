// The latest turns. A bot plays its whole turn at once, so this is where its dice are seen.

import { el, fill } from "../lib/dom.js";
import { diceRow } from "../ui/die.js";
import { panel } from "../ui/parts.js";
import { describeMove } from "./wording.js";

const FEWEST_LINES = 5;

export function moveLog(session) {
  const list = el("ol.rows");
  const element = panel("Latest moves", list);

  function update() {
    const { moves, game } = session;
    const undone = new Set(moves.map((move) => move.undone));
    const lines = moves
      .filter((move) => !["roll", "reroll", "undo"].includes(move.action))
      .filter((move) => !undone.has(move.number))
      .slice(-Math.max(FEWEST_LINES, game.players.length))
      .reverse()
      .map((move) =>
        el("li", el("span.grow", describeMove(move, session)), move.dice && diceRow(move.dice)),
      );
    element.hidden = lines.length === 0 || game.status !== "playing";
    fill(list, lines);
  }

  return { element, update };
}
