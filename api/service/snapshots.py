"""A game as an answer shows it, and as it was loaded."""

from typing import NamedTuple

from api.records.codec import GameRecord
from api.service.receipts import Receipt
from domain.game.state import Game


class Snapshot(NamedTuple):
    """All that an answer shows of a game."""

    id: str
    game: Game
    expires_at: int
    deadline: int | None

    def receipt(self, request: str, *, created: bool = False) -> str:
        return Receipt(request, self.game.version, self.expires_at, self.deadline, created).pack()


class Loaded(NamedTuple):
    id: str
    revision: int
    record: GameRecord

    @property
    def snapshot(self) -> Snapshot:
        record = self.record
        return Snapshot(self.id, record.game, record.expires_at, record.deadline)
