"""The stored format. Records written by any release must open in every later one."""

import logging
from collections.abc import Mapping
from typing import Literal, TypeVar

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from api.errors import ServiceError
from domain.frozen import Frozen
from domain.game.history import Checkpoint, History
from domain.game.moves import Move
from domain.game.state import Game
from domain.tools.four_of_a_kind import Simulation

FORMAT: Literal[1] = 1

log = logging.getLogger("yahtzee.store")
_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_CHECKPOINT_MARK = b"\t"  # JSON written without indentation holds no raw tab.


class Record(Frozen):
    format: Literal[1]


class GameRecord(Record):
    game: Game
    secret: str | None = Field(repr=False)
    """What an online game's tokens and invite are derived from."""
    expires_at: int
    deadline: int | None
    """When the present turn of an online game becomes overdue."""
    creation_receipt: str | None
    receipts: Mapping[str, str]
    """By the digest of their idempotency key, oldest first."""


class SimulationRecord(Record):
    simulation: Simulation


R = TypeVar("R", bound=Record)


def encode(record: Record) -> bytes:
    return record.__pydantic_serializer__.to_json(record)


def decode(kind: type[R], data: bytes) -> R:
    try:
        return kind.model_validate_json(data)
    except ValidationError:
        fault = _why_unreadable(data)
    log.error("A stored record %s.", fault)
    raise ServiceError(
        "store_unavailable", f"The stored record {fault}. It is left untouched.", retry_after=60
    )


def encode_entries(history: History) -> list[bytes]:
    """A log entry is a move as the API shows it, and then its checkpoint if it has one."""
    entries = []
    for move in history.moves:
        entry = move.__pydantic_serializer__.to_json(move)
        if checkpoint := history.checkpoints.get(move.number):
            entry += _CHECKPOINT_MARK + checkpoint.model_dump_json().encode()
        entries.append(entry)
    return entries


def move_json(entry: bytes) -> bytes:
    return entry.partition(_CHECKPOINT_MARK)[0]


def decode_move(entry: bytes) -> Move:
    return _MOVE.validate_json(move_json(entry))


def decode_checkpoint(entry: bytes) -> Checkpoint:
    return Checkpoint.model_validate_json(entry.partition(_CHECKPOINT_MARK)[2])


def _why_unreadable(data: bytes) -> str:
    try:
        found = from_json(data)["format"]
    except (ValueError, TypeError, KeyError):
        found = None
    if isinstance(found, int) and found != FORMAT:
        return f"has format version {found}, and this server reads only version {FORMAT}"
    return "is damaged"
