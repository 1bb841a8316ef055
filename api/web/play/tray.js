// The turn in play: the dice, and what the player can do with them.

import { labelOf } from "../api/catalog.js";
import { el, fill } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { actionButton } from "../ui/feedback.js";
import { diceEntry } from "./dice-entry.js";
import { hand } from "./hand.js";
import { hint } from "./hint.js";
import { turnClock } from "./turn-clock.js";
import { describeMove, headline } from "./wording.js";

export function tray(session) {
  const manual = session.game.dice_source === "manual";
  const dice = hand(session, () => thrower.update());
  const thrower = manual ? diceEntry(session, dice) : rollButton(session, dice);
  const advice = hint(session, dice);
  const clock = turnClock(session);
  const title = el("h2", { tabindex: -1, "data-key": "title" });
  const progress = el("p.progress");
  const prompt = el("p.prompt");
  const pass = actionButton("button", {}, "Pass", () => session.move("pass"));
  const undo = actionButton("button", {}, "Undo", () => session.move("undo"));
  const felt = el(
    "section.felt.tray",
    { "aria-label": "Dice", "data-manual": manual },
    el("header", title, progress),
    dice.element,
    prompt,
    el("div.actions", thrower.element, pass, undo, advice.toggle),
    clock.element,
  );

  function update() {
    fill(title, headline(session));
    fill(progress, describeProgress(session));
    fill(prompt, promptFor(session));
    title.toggleAttribute("data-home", !session.isMyTurn || (manual && !canThrow(session)));
    pass.hidden = !session.can("pass");
    undo.hidden = !session.can("undo");
    for (const part of [dice, thrower, advice, clock]) part.update();
  }

  return { element: [felt, advice.element], update };
}

function rollButton(session, dice) {
  const element = actionButton("button.primary.roll", { "data-home": true }, "Roll", () =>
    session.can("roll") ? session.move("roll") : session.move("reroll", { reroll: dice.toThrow() }),
  );

  function update() {
    fill(element, session.game.turn.dice ? "Roll again" : "Roll");
    element.hidden = session.seats.length === 0;
    // Unlike `disabled`, this lets the button keep the focus until the player's next turn.
    element.setAttribute("aria-disabled", !(canThrow(session) && dice.toThrow().includes(true)));
  }

  return { element, update };
}

function canThrow(session) {
  return session.can("roll") || session.can("reroll");
}

function describeProgress({ game, rules }) {
  // Where turns can be passed, the limit on rounds is only a backstop.
  const round = `Round ${game.round}${rules.may_pass ? "" : ` of ${rules.max_rounds}`}`;
  return `${round} · ${count(game.turn.rolls_left, "roll")} left`;
}

function promptFor(session) {
  const { turn } = session.game;
  if (!turn.dice) return promptBeforeRoll(session);
  const steps = [
    session.can("reroll") && "hold and roll again",
    session.isMyTurn && turn.options.length > 0 && "pick a box",
    session.can("pass") && "pass",
  ].filter(Boolean);
  return [el("b", labelOf(turn.roll_type)), steps.length > 0 && `: ${steps.join(", or ")}.`];
}

function promptBeforeRoll(session) {
  const { game, moves, isMyTurn } = session;
  // The dice of the turn just played are gone at once, so say how it ended.
  const last = moves[game.version - 1];
  if (last?.dice) return `${describeMove(last, session)}.`;
  if (!isMyTurn) return "Waiting for the first roll.";
  return game.dice_source === "manual" ? "Throw your dice and enter them." : "Roll to begin.";
}
