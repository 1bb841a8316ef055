// Entering real dice: all five at first, and afterwards only those that are not held.

import { Problem } from "../api/request.js";
import { el, fill } from "../lib/dom.js";
import { die } from "../ui/die.js";
import { onSubmit, refusalLine } from "../ui/feedback.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function diceEntry(session, hand) {
  const caption = el("span");
  // The keypad stands in for a phone's keyboard, which would cover the dice.
  const input = el("input", { inputmode: "none", autocomplete: "off", "data-home": true });
  const keys = FACES.map((face) =>
    el("button.key", { "aria-label": `Add a ${face}`, onclick: () => add(face) }, die(face)),
  );
  const element = el(
    "form.dice-entry",
    el(
      "div.field-row",
      el("label.field", caption, input),
      el("button.primary", { type: "submit" }, "Enter dice"),
    ),
    el("div.keypad", keys, el("button.key", { "aria-label": "Delete", onclick: erase }, "⌫")),
    refusalLine(),
  );

  function add(face) {
    input.value = [...facesIn(input.value), face].join(" ");
  }

  function erase() {
    input.value = facesIn(input.value).slice(0, -1).join(" ");
  }

  onSubmit(element, async () => {
    const { dice } = session.game.turn;
    const typed = input.value;
    if (dice) await session.move("reroll", rerollBody(dice, hand.toThrow(), typed));
    else await session.move("roll", { dice: typed });
    if (input.value === typed) input.value = "";
  });

  function update() {
    const wanted = hand.toThrow().filter(Boolean).length;
    element.hidden = !(session.can("roll") || session.can("reroll")) || wanted === 0;
    fill(caption, wanted === 1 ? "The die you threw" : `The ${wanted} dice you threw`);
  }

  return { element, update };
}

function rerollBody(showing, toThrow, typed) {
  // With nothing held, the player may simply be typing what is on the table now.
  if (toThrow.every(Boolean)) return { dice: typed };
  const faces = facesIn(typed);
  if (faces.length !== toThrow.filter(Boolean).length) {
    throw new Problem("invalid_request", "Enter one face for each die that is not held.");
  }
  const dice = showing.map((face, place) => (toThrow[place] ? faces.shift() : face));
  return { dice, reroll: toThrow };
}

function facesIn(text) {
  return text.match(/[^\s,;]/gu) ?? [];
}
