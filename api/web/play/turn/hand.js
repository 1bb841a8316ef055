// The dice, and which of them the player holds. Holds are sent only with a reroll.

import { el, fill } from "../../lib/dom.js";
import { die } from "../../ui/die.js";

export function hand(session) {
  const { draft, rules } = session;
  let shownThrow = null;
  const buttons = draft.held.map((_, place) =>
    el("button.hold", { "--place": place, onclick: () => toggle(place) }),
  );

  function toggle(place) {
    if (!session.can("reroll")) return;
    draft.hold(draft.held.map((isHeld, other) => (other === place ? !isHeld : isHeld)));
  }

  function showThrow(turn, animated) {
    // With one roll a turn nothing can be held, so the dice are shown sorted.
    const dice = rules.rolls_per_turn > 1 ? turn.dice : turn.sorted;
    buttons.forEach((button, place) => {
      const picture = die(dice?.[place]);
      if (animated && dice && !draft.held[place]) picture.classList.add("tumbling");
      button.setAttribute("aria-label", `Die ${place + 1}: ${dice?.[place] ?? "not rolled"}`);
      fill(button, picture);
    });
  }

  function update() {
    const { turn, actions } = session.game;
    if (draft.throw !== shownThrow) showThrow(turn, shownThrow !== null);
    shownThrow = draft.throw;
    buttons.forEach((button, place) => {
      button.setAttribute("aria-pressed", draft.held[place] && actions.includes("reroll"));
      button.setAttribute("aria-disabled", !session.can("reroll"));
      button.tabIndex = session.can("reroll") ? 0 : -1;
    });
  }

  return { element: el("div.hand", buttons), update };
}
