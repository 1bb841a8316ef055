// Reading a game's log.

/** The moves that no undo has taken back. */
export function standingMoves(moves) {
  const undone = new Set(moves.map((move) => move.undone));
  return moves.filter((move) => move.action !== "undo" && !undone.has(move.number));
}

/** The last move of each turn. A correction ends no turn. */
export function turnEnds(moves) {
  return standingMoves(moves).filter(
    ({ action, previous }) =>
      ["score", "pass"].includes(action) || (action === "write" && previous === null),
  );
}

/** The turns that were played for or by others since this tab's last one. */
export function turnsSinceMine({ game, moves, seats }) {
  const lastRound = turnEnds(moves).slice(-game.players.length);
  const mine = lastRound.findLastIndex((move) => seats.includes(move.seat) && !move.auto);
  return lastRound.slice(mine + 1);
}
