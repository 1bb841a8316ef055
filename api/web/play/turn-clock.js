// The time left in an online turn. The server never acts on it: the other players may.

import { el, fill } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { actionButton } from "../ui/feedback.js";

export function turnClock(session) {
  const time = el("span", { role: "timer" });
  const remove = actionButton("button", {}, "Remove", () => session.remove(session.game.turn.seat));
  const element = el("div.turn-clock", time, remove);
  let timer;

  function update() {
    clearTimeout(timer);
    const { turn, players, turn_seconds } = session.game;
    element.hidden = !turn?.deadline;
    if (element.hidden || !element.isConnected) return;
    // Capped, since this device's clock may be behind the server's.
    const left = Math.min(Math.ceil((Date.parse(turn.deadline) - Date.now()) / 1000), turn_seconds);
    fill(time, left > 0 ? `${duration(left)} left in this turn` : "This turn is overdue");
    fill(remove, `Remove ${players[turn.seat].name}`);
    remove.hidden = left > 0 || session.isMyTurn || session.seats.length === 0;
    if (left > 0) timer = setTimeout(update, 1000);
  }

  return { element, update };
}
