"""The entries of a game's log: a move, and then its checkpoint if it has one.

A log is never rewritten, so it has no migration: a field that is added needs a default.
"""

from collections.abc import Mapping
from typing import Self

from pydantic import TypeAdapter
from pydantic_core import to_json

from api.clock import to_ms
from api.records.models import StoredCard, StoredTurn
from domain.frozen import Frozen
from domain.game.history import Checkpoint, History
from domain.game.moves import Move
from domain.game.state import EndReason
from domain.rules.categories import Category

_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_CHECKPOINT_MARK = b"\t"  # JSON written without indentation holds no raw tab.


class StoredResults(Frozen):
    card: StoredCard
    roll_types: Mapping[Category, int]


class StoredCheckpoint(Frozen):
    round: int
    turn: StoredTurn | None
    undoable: int | None
    player: StoredResults
    end_reason: EndReason | None = None

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        return cls(
            round=checkpoint.round,
            turn=StoredTurn.of(checkpoint.turn) if checkpoint.turn else None,
            undoable=checkpoint.undoable,
            player=StoredResults(
                card=StoredCard.of(checkpoint.card), roll_types=checkpoint.roll_types
            ),
            end_reason=checkpoint.end_reason,
        )

    def restored(self, seat: int) -> Checkpoint:
        return Checkpoint(
            round=self.round,
            turn=self.turn.restored() if self.turn else None,
            undoable=self.undoable,
            seat=seat,
            card=self.player.card.restored(),
            roll_types=self.player.roll_types,
            end_reason=self.end_reason,
        )


def encode_entries(history: History) -> list[bytes]:
    return [_encode(move, history.checkpoints.get(move.number)) for move in history.moves]


def decode_move(entry: bytes) -> Move:
    return _MOVE.validate_json(entry.partition(_CHECKPOINT_MARK)[0])


def decode_checkpoint(entry: bytes) -> Checkpoint:
    stored = StoredCheckpoint.model_validate_json(entry.partition(_CHECKPOINT_MARK)[2])
    return stored.restored(decode_move(entry).seat)


def _encode(move: Move, checkpoint: Checkpoint | None) -> bytes:
    # A time in milliseconds, and no `auto` unless it is true, save a sixth of a game's size.
    fields = vars(move) | {"at": move.at and to_ms(move.at)}
    if not fields.get("auto"):
        fields.pop("auto", None)
    if checkpoint is None:
        return to_json(fields)
    return to_json(fields) + _CHECKPOINT_MARK + to_json(StoredCheckpoint.of(checkpoint))
