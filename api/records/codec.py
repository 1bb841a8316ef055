"""Records and log entries, to and from the bytes that a store holds."""

import logging
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from api.errors import ServiceError
from api.records.migrations import UnknownFormatError, migrated
from api.records.models import (
    FORMAT,
    GameRecord,
    StoredCheckpoint,
    StoredGameRecord,
    StoredSimulation,
)
from domain.game.history import Checkpoint, History
from domain.game.moves import Move
from domain.tools.four_of_a_kind import Simulation

M = TypeVar("M", bound=BaseModel)

log = logging.getLogger("yahtzee.store")
_MOVE: TypeAdapter[Move] = TypeAdapter(Move)
_CHECKPOINT_MARK = b"\t"  # JSON written without indentation holds no raw tab.


def encode_game(record: GameRecord) -> bytes:
    return to_json(StoredGameRecord.of(record))


def decode_game(data: bytes) -> GameRecord:
    return _decode(StoredGameRecord, data).restored()


def encode_simulation(simulation: Simulation) -> bytes:
    return to_json(StoredSimulation(format=FORMAT, simulation=simulation))


def decode_simulation(data: bytes) -> Simulation:
    return _decode(StoredSimulation, data).simulation


def encode_entries(history: History) -> list[bytes]:
    """A log entry is a move as the API shows it, and then its checkpoint if it has one."""
    entries = []
    for move in history.moves:
        entry = to_json(move)
        if checkpoint := history.checkpoints.get(move.number):
            entry += _CHECKPOINT_MARK + to_json(StoredCheckpoint.of(checkpoint))
        entries.append(entry)
    return entries


def move_json(entry: bytes) -> bytes:
    return entry.partition(_CHECKPOINT_MARK)[0]


def decode_move(entry: bytes) -> Move:
    return _MOVE.validate_json(move_json(entry))


def decode_checkpoint(entry: bytes) -> Checkpoint:
    return StoredCheckpoint.model_validate_json(entry.partition(_CHECKPOINT_MARK)[2]).restored()


def _decode(model: type[M], data: bytes) -> M:
    with suppress(ValidationError):
        return model.model_validate_json(data)
    try:
        return model.model_validate(migrated(from_json(data)))
    except UnknownFormatError as error:
        fault = f"has format version {error}, and this server reads up to version {FORMAT}"
    except (ValueError, TypeError, KeyError):
        fault = "is damaged"
    log.error("A stored record %s.", fault)
    raise ServiceError(
        "store_unavailable", f"The stored record {fault}. It is left untouched.", retry_after=60
    )
