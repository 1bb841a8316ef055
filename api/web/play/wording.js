// A game and its moves in words, for the screen and for screen readers alike.

import { labelOf } from "../api/catalog.js";
import { count, listed } from "../lib/format.js";

export function headline({ game, seats, isMyTurn }) {
  if (game.status === "waiting") return "Waiting for players";
  if (game.status === "finished") return outcome(game);
  const playsAlone = seats.filter((seat) => !game.players[seat].bot).length === 1;
  return isMyTurn && playsAlone ? "Your turn" : `${game.players[game.turn.seat].name}’s turn`;
}

function outcome({ players, winners, end_reason }) {
  if (end_reason === "abandoned") return "Everyone has left";
  if (players.length === 1) return count(players[0].total, "point");
  const names = winners.map((seat) => players[seat].name);
  return `${listed(names)} ${names.length === 1 ? "wins" : "tie"}`;
}

const DEEDS = {
  roll: (move) => `rolled ${move.dice.join(", ")}`,
  reroll: (move) => `rolled again and has ${move.dice.join(", ")}`,
  score: ({ points, category, bonus }) =>
    `scored ${points} in ${labelOf(category)}${bonus ? `, with a bonus of ${bonus}` : ""}`,
  pass: () => "passed",
  join: () => "joined",
  start: () => "started the game",
  leave: () => "left",
};

// These moves carry a seat, but it need not be the seat of whoever asked.
const EVENTS = {
  undo: "A move was taken back",
  finish: "The game was ended early",
  rematch: "A rematch has begun",
};

export function describeMove(move, session) {
  // A later release may log actions that this page has never heard of.
  const deed = DEEDS[move.action]?.(move) ?? "moved";
  return EVENTS[move.action] ?? `${nameAt(move, session)} ${deed}`;
}

// Seats change hands in the lobby, so the name is the one that last joined before the move.
function nameAt({ seat, number }, { game, moves }) {
  const joins = moves.filter((move) => move.action === "join" && move.seat === seat);
  if (joins.length === 0) return game.players[seat].name;
  return joins.findLast((join) => join.number <= number)?.name ?? "A player";
}

export function describeChoice(choice) {
  if (choice.action === "score") return `Score ${choice.points} in ${labelOf(choice.category)}`;
  return choice.keep_faces.length ? `Keep ${choice.keep_faces.join(", ")}` : "Throw all five";
}
