// Removing a player, and telling one who has lost their seat.

import { confirmStep } from "../../ui/dialogs.js";
import { nameOf } from "../text/names.js";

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
  if (!credential) {
    const tooLate = invite && game.status === "playing";
    return tooLate ? "This game has already started, so you are watching it." : "";
  }
  const leaving = moves.find(
    ({ action, seat, number }) =>
      action === "leave" && credential.seats.includes(seat) && number > credential.since,
  );
  if (!leaving) return "";
  if (leaving.removed_by === null) return "You have left this game.";
  return game.status === "waiting"
    ? "The host removed you from this game."
    : `${nameOf(game, leaving.removed_by)} removed you from this game.`;
}
