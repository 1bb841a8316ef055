"""The entries of a game's log: a move, and then its checkpoint if it has one.

A log is never rewritten, so it has no migration: a field that is added needs a default.
"""

from collections.abc import Mapping
from typing import NotRequired, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json
from typing_extensions import TypedDict

from api.clock import to_ms
from api.errors import damaged_game
from api.records.models import (
    StoredCard,
    StoredTurn,
    restored_card,
    restored_turn,
    stored_card,
    stored_turn,
)
from domain.game.history import Checkpoint, History
from domain.game.moves import Move
from domain.game.state import EndReason
from domain.rules.categories import Category

T = TypeVar("T")

_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_CHECKPOINT_MARK = b"\t"  # JSON written without indentation holds no raw tab.


class StoredResults(TypedDict):
    card: StoredCard
    roll_types: Mapping[Category, int]


class StoredCheckpoint(TypedDict):
    round: int
    turn: StoredTurn | None
    undoable: int | None
    player: StoredResults
    end_reason: NotRequired[EndReason | None]


_CHECKPOINT = TypeAdapter(StoredCheckpoint)


def encode_entries(history: History) -> list[bytes]:
    at = to_ms(history.now) if history.now else None
    return [_encode(move, at, history.checkpoints.get(move.number)) for move in history.moves]


def decode_move(entry: bytes) -> Move:
    return _decode(_MOVE, entry.partition(_CHECKPOINT_MARK)[0])


def decode_checkpoint(entry: bytes) -> Checkpoint:
    stored = _decode(_CHECKPOINT, entry.partition(_CHECKPOINT_MARK)[2])
    return Checkpoint(
        round=stored["round"],
        turn=restored_turn(stored["turn"]) if stored["turn"] else None,
        undoable=stored["undoable"],
        seat=decode_move(entry).seat,
        card=restored_card(stored["player"]["card"]),
        roll_types=stored["player"]["roll_types"],
        end_reason=stored.get("end_reason"),
    )


def _decode(shape: TypeAdapter[T], data: bytes) -> T:
    try:
        return shape.validate_json(data)
    except ValidationError:
        raise damaged_game() from None


def _encode(move: Move, at: int | None, checkpoint: Checkpoint | None) -> bytes:
    # A time in milliseconds, and no `auto` unless it is true, save a sixth of a game's size.
    fields = vars(move) | {"at": at}
    if not fields.get("auto"):
        fields.pop("auto", None)
    if checkpoint is None:
        return to_json(fields)
    stored: StoredCheckpoint = {
        "round": checkpoint.round,
        "turn": stored_turn(checkpoint.turn) if checkpoint.turn else None,
        "undoable": checkpoint.undoable,
        "player": {"card": stored_card(checkpoint.card), "roll_types": checkpoint.roll_types},
        "end_reason": checkpoint.end_reason,
    }
    return to_json(fields) + _CHECKPOINT_MARK + _CHECKPOINT.dump_json(stored)
