// The line under the dice: what they make, and what the player can do next.

import { el } from "../../lib/dom.js";
import { capitalised } from "../../lib/format.js";
import { labelOf } from "../text/names.js";
import { describeMove } from "../text/wording.js";

const JOKER_NOTES = {
  forced: "It is a joker, and must go in one of the boxes offered.",
  free: "It is a joker, for any open box.",
};

export function promptFor(session) {
  const { game, moves, draft } = session;
  if (draft.hasTyped) return "Enter these dice. Or, if they end the turn, just pick a box.";
  const last = moves[game.version - 1];
  // The dice of the turn just played are gone at once, so say how it ended.
  const endedTurn = !game.turn.dice && (last?.dice || last?.category);
  if (endedTurn || last?.action === "undo") {
    return `${describeMove(last, session)}.`;
  }
  return game.turn.dice ? [aboutTheDice(session), nextSteps(session)] : firstStep(session);
}

export function isExtraYahtzee({ game: { turn, players, joker }, rules }) {
  const counts = Boolean(joker || rules.yahtzee_bonus);
  return counts && turn.roll_type === "yahtzee" && players[turn.seat].scores.yahtzee !== null;
}

function firstStep({ game, isMyTurn }) {
  if (!isMyTurn) return "Waiting for the first roll.";
  if (game.dice_source === "server") return "Roll to begin.";
  return "Throw your dice and enter them, or tap a box to write its points.";
}

function aboutTheDice(session) {
  const { game, rules } = session;
  const { roll_type: type, options } = game.turn;
  const label = labelOf(rules, type);
  if (isExtraYahtzee(session)) {
    const bonus = rules.yahtzee_bonus;
    const earns = bonus && options.every((option) => option.bonus >= bonus);
    const notes = [
      `It earns ${earns ? `a bonus of ${bonus}` : "no bonus"}.`,
      JOKER_NOTES[game.joker],
    ];
    return [el("b", `An extra ${label}!`), ` ${notes.filter(Boolean).join(" ")} `];
  }
  if (options.length === 0) {
    return ["This roll is ", el("b", label), ". That box is filled, and no other may take it. "];
  }
  // Name the roll's type only if it can be scored, or it would read as bad advice.
  const isOffered = options.some(({ category }) => category === type);
  const matters = isOffered && (type !== "chance" || rules.may_score === "roll_type");
  return matters && ["This roll is ", el("b", label), ". "];
}

function nextSteps(session) {
  const steps = [
    session.can("reroll") && "hold and roll again",
    session.isMyTurn && session.game.turn.options.length > 0 && "pick a box",
    session.can("pass") && "pass",
  ].filter(Boolean);
  return steps.length > 0 && `${capitalised(steps.join(", or "))}.`;
}
