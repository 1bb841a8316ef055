// The latest turns. A bot plays its whole turn at once, so this is where its dice are seen.

import { el, fill } from "../lib/dom.js";
import { diceRow } from "../ui/die.js";
import { panel } from "../ui/parts.js";
import { standingMoves } from "./state/history.js";
import { describeMove } from "./text/wording.js";

const FEWEST_LINES = 5;

/** The log is visible only while the game has this `status`. */
export function moveLog(session, status) {
  const list = el("ol.rows");
  const element = panel("Latest moves", list);

  function update() {
    const { moves, game } = session;
    const lines = standingMoves(moves)
      .filter((move) => !move.action.endsWith("roll"))
      .slice(-Math.max(FEWEST_LINES, game.players.length))
      .reverse()
      .map((move) =>
        el(
          "li",
          el("span.grow", describeMove(move, session)),
          move.dice && diceRow([...move.dice].sort()),
        ),
      );
    element.hidden = lines.length === 0 || game.status !== status;
    fill(list, lines);
  }

  return { element, update };
}
