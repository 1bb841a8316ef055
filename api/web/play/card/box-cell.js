// One box on one card. Its points come from the server's options: the page works out no score.

import { el } from "../../lib/dom.js";
import { actionButton } from "../../ui/feedback.js";
import { nameOf, placeName } from "../text/names.js";
import { withBonus } from "../text/wording.js";
import { nextPlaces, samePlace, writtenIn } from "./boxes.js";
import { askBonus, askPoints } from "./score-pad.js";

export function boxCell(session, player, place) {
  const { game, me, draft, rules } = session;
  const { seat } = player;
  const label = placeName(rules, place);
  const written = writtenIn(player, place);
  const key = `${seat}:${place.category}:${place.column}`;
  const button = (kind, name, face, work) =>
    actionButton(`button.${kind}`, { "aria-label": name, "data-key": key }, face, work);
  const score = () =>
    session.move("score", { ...place, dice: draft.hasTyped ? draft.typedDice() : null });
  const write = () => askPoints(session, player, place);

  if (written !== null) {
    if (!me.may_correct.includes(seat)) return written;
    const name = `Correct ${written} in ${label} for ${nameOf(game, seat)}`;
    return button("plain", name, written, write);
  }
  const open = el("span.unseen", "open");
  const isHere = (other) => samePlace(other, place);
  if (seat !== game.turn?.seat || !nextPlaces(player, rules).some(isHere)) return open;
  if (!draft.hasTyped && !game.turn.dice) {
    if (me.may_fill.includes(seat)) return button("option.zero", `Write in ${label}`, "+", write);
    return rules.order === "down" ? el("span.preview", "next") : open;
  }
  const options = draft.hasTyped ? draft.options : game.turn.options;
  if (!options) return open;
  const option = options.find(isHere);
  if (!option) {
    // Send it anyway: the server's error explains why this box is not allowed.
    return session.isMyTurn ? button("plain.barred", `Why not ${label}?`, "–", score) : open;
  }
  const { points, bonus = 0 } = option;
  if (points === null) return button("option", `Score the typed dice in ${label}`, "✓", score);
  const figure = [points, bonus > 0 && el("small", ` +${bonus}`)];
  if (!session.can("score")) return el("span.preview", el("span.unseen", "could score "), figure);
  const name = `Score ${points} in ${label}${withBonus(bonus)}`;
  return button(points + bonus ? "option" : "option.zero", name, figure, score);
}

/** The API sets this bonus together with a box, so the Yahtzee box must be filled first. */
export function yahtzeeBonusCell(session, player) {
  const { seat, scores, yahtzee_bonus: bonus } = player;
  if (!session.me.may_correct.includes(seat) || scores.yahtzee === null) return bonus;
  const name = `Correct ${bonus} in Yahtzee bonus for ${nameOf(session.game, seat)}`;
  const attributes = { "aria-label": name, "data-key": `${seat}:bonus` };
  return actionButton("button.plain", attributes, bonus, () => askBonus(session, player));
}
