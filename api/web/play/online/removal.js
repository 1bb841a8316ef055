// Leaving, removing a player, and telling one who has lost their seat.

import { confirmStep } from "../../ui/dialogs.js";
import { leavingOf } from "../state/history.js";
import { nameOf } from "../text/names.js";

export function leavingStep(session) {
  return { question: "Leave this game?", consequence: costOfLeaving(session), label: "Leave" };
}

function costOfLeaving({ game, moves, seats }) {
  if (game.status === "waiting") return "Your seat becomes free.";
  if (!game.competitive) return "The others play on without you.";
  const hasRolled = moves.some(({ action, seat }) => action === "roll" && seats.includes(seat));
  return hasRolled
    ? "This game is competitive, so you give it up."
    : "You have not rolled yet, and you cannot come back.";
}

export async function confirmRemoval(session, seat) {
  const { game } = session;
  const step = {
    question: `Remove ${nameOf(game, seat)}?`,
    consequence:
      game.status === "waiting"
        ? "Their seat becomes free. They can join again with the invite."
        : "They cannot come back, and they get no rank.",
    label: "Remove",
  };
  if (await confirmStep(step)) await session.remove(seat, game.version);
}

/** Explains why this tab is only watching. Returns "" if no explanation is needed. */
export function whyUnseated({ game, moves, seats, credential, invite }) {
  if (!game.online || seats.length > 0) return "";
  const leaving = credential && leavingOf(credential, moves);
  if (!leaving) {
    const tooLate = invite && game.status === "playing";
    return tooLate ? "This game has already started, so you are watching it." : "";
  }
  if (game.players[leaving.seat]?.rank) return "You have declined the rematch.";
  if (leaving.removed_by === null) {
    // The log does not tell these two apart.
    const mayBeLate = game.on_timeout === "remove" && game.status !== "waiting";
    return mayBeLate ? "You have left, or run out of time." : "You have left this game.";
  }
  return game.status === "waiting"
    ? "The host removed you from this game."
    : `${nameOf(game, leaving.removed_by)} removed you from this game.`;
}
