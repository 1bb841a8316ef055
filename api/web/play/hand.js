// The five dice, and which of them the player holds. The server hears of holds only on a reroll.

import { el, fill } from "../lib/dom.js";
import { die } from "../ui/die.js";

const NONE_HELD = [false, false, false, false, false];

export function hand(session, onHold) {
  let held = NONE_HELD;
  let shownThrow = null;
  const buttons = NONE_HELD.map((_, place) =>
    el("button.hold", { "--place": place, onclick: () => toggle(place) }),
  );

  function toggle(place) {
    if (session.can("reroll")) hold(held.map((isHeld, at) => isHeld !== (at === place)));
  }

  function hold(places) {
    held = places;
    showHolds();
    onHold();
  }

  function showHolds() {
    const mayReroll = session.game.actions.includes("reroll");
    buttons.forEach((button, place) => {
      button.setAttribute("aria-pressed", held[place] && mayReroll);
      button.setAttribute("aria-disabled", !session.can("reroll"));
      button.tabIndex = session.can("reroll") ? 0 : -1;
    });
  }

  function showThrow({ dice, thrown }, animated) {
    held = thrown?.map((wasThrown) => !wasThrown) ?? NONE_HELD;
    buttons.forEach((button, place) => {
      const picture = die(dice?.[place]);
      if (animated && dice && !held[place]) picture.classList.add("tumbling");
      button.setAttribute("aria-label", `Die ${place + 1}: ${dice?.[place] ?? "not rolled"}`);
      fill(button, picture);
    });
  }

  function update() {
    const { round, turn } = session.game;
    // Other changes, such as a player leaving, must not disturb the holds or replay the tumble.
    const thisThrow = [round, turn.seat, turn.rolls_left, turn.dice].join();
    if (thisThrow !== shownThrow) showThrow(turn, shownThrow !== null);
    shownThrow = thisThrow;
    showHolds();
  }

  const toThrow = () => held.map((isHeld) => !isHeld);
  return { element: el("div.hand", buttons), update, hold, toThrow };
}
