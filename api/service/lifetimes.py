"""When games expire and turns become overdue. The domain knows no clock, so time is added here."""

from api.clock import now_ms
from api.service.snapshots import Snapshot
from domain.game.state import Game


class Lifetimes:
    def __init__(self, ttl_seconds: int) -> None:
        self._ttl_ms = ttl_seconds * 1000

    def expiry(self) -> int:
        return now_ms() + self._ttl_ms

    def stamp(self, game_id: str, game: Game, before: Snapshot | None = None) -> Snapshot:
        """The game with its times, just after its creation or a move."""
        turn_seconds = game.setup.turn_seconds
        if turn_seconds is None or game.turn is None:
            deadline = None
        elif before and _whose_turn(before.game) == _whose_turn(game):
            deadline = before.deadline
        else:
            deadline = now_ms() + turn_seconds * 1000
        # A game must outlive its turn, so that the others can still act once that is overdue.
        return Snapshot(game_id, game, max(now_ms(), deadline or 0) + self._ttl_ms, deadline)


def _whose_turn(game: Game) -> tuple[int, int] | None:
    return None if game.turn is None else (game.round, game.turn.seat)
