// The time left in an online turn. The server does nothing at zero, but other players then may.

import { el, fill, say } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { actionButton } from "../../ui/feedback.js";
import { nameOf } from "../text/names.js";
import { confirmRemoval } from "./removal.js";

const WARNING_SECONDS = 15;

export function turnClock(session) {
  const onTurn = () => session.game.turn.seat;
  const time = el("span", { role: "timer" });
  const warning = el("p.error", { role: "alert" });
  const play = actionButton("button.primary", {}, "Play", () => session.autoplay(onTurn()));
  const remove = actionButton("button", {}, "Remove", () => confirmRemoval(session, onTurn()));
  const element = el("div.turn-clock", time, warning, el("div.actions", play, remove));
  let timer;

  function update() {
    clearTimeout(timer);
    const { game, me, isMyTurn } = session;
    element.hidden = !game.turn?.deadline;
    if (element.hidden || !element.isConnected) return;
    // Capped, since the server's time is known only to a second or so.
    const left = Math.min(Math.ceil(session.client.msLeft / 1000), game.turn_seconds);
    fill(time, left > 0 ? `${duration(left)} left in this turn` : "This turn is overdue");
    say(warning, isMyTurn && session.hasCompany ? warningAt(left, me) : "");
    say(play, `Play ${nameOf(game, onTurn())}’s turn`);
    say(remove, `Remove ${nameOf(game, onTurn())}`);
    play.hidden = isMyTurn || !me.may_autoplay.includes(onTurn());
    remove.hidden = isMyTurn || !me.may_remove.includes(onTurn());
    if (left > 0) timer = setTimeout(update, 1000);
  }

  return { element, update };
}

function warningAt(left, { may_autoplay }) {
  if (left > WARNING_SECONDS) return "";
  const risk = `the others may ${may_autoplay.length > 0 ? "play your turn, or " : ""}remove you.`;
  return left > 0 ? `Your time is nearly up. Then ${risk}` : `Your time is up: ${risk}`;
}
