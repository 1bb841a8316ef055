// Writing on the card by hand: a box's points, and a player's name.

import { el } from "../../lib/dom.js";
import { askInDialog } from "../../ui/dialogs.js";
import { field } from "../../ui/parts.js";
import { labelOf, nameOf } from "../text/names.js";

/** Fills an open box or corrects a filled one. The server says which values it can hold. */
export function askPoints(session, player, box) {
  const { game, rules } = session;
  const { seat, scores } = player;
  const whole = { type: "number", inputmode: "numeric", required: true };
  const content = [
    el("p.muted", box.description),
    field("Points", { ...whole, name: "points", value: scores[box.category] }),
    rules.yahtzee_bonus &&
      scores.yahtzee > 0 &&
      field("Yahtzee bonus, in all", { ...whole, name: "bonus", value: player.yahtzee_bonus }),
  ];
  const question = `${labelOf(rules, box.category)} for ${nameOf(game, seat)}`;
  askInDialog({ question, label: "Save" }, content, ({ points, bonus }) => {
    const body = { points: points.valueAsNumber, yahtzee_bonus: bonus?.valueAsNumber };
    return session.write(seat, box.category, body);
  });
}

export function askName(session, { seat, name }) {
  const question = `Rename ${nameOf(session.game, seat)}`;
  const content = field("Name", { name: "player", value: name, required: true, dir: "auto" });
  askInDialog({ question, label: "Save" }, content, ({ player }) =>
    session.rename(seat, player.value),
  );
}
