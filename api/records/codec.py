"""Records, to and from the bytes that a store holds."""

import logging
from contextlib import suppress
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from api.errors import ServiceError
from api.records.migrations import UnknownFormatError, migrated
from api.records.models import (
    FORMAT,
    GameRecord,
    StoredRecord,
    StoredSimulation,
    restored_record,
    stored_record,
)
from domain.tools.four_of_a_kind import Simulation

T = TypeVar("T")

log = logging.getLogger("yahtzee.store")
_GAME = TypeAdapter(StoredRecord)
_SIMULATION = TypeAdapter(StoredSimulation)


def encode_game(record: GameRecord) -> bytes:
    return _GAME.dump_json(stored_record(record))


def decode_game(data: bytes) -> GameRecord:
    return restored_record(_decode(_GAME, data))


def encode_simulation(simulation: Simulation) -> bytes:
    return _SIMULATION.dump_json({"format": FORMAT, "simulation": simulation})


def decode_simulation(data: bytes) -> Simulation:
    return _decode(_SIMULATION, data)["simulation"]


def _decode(shape: TypeAdapter[T], data: bytes) -> T:
    with suppress(ValidationError):
        return shape.validate_json(data)
    try:
        return shape.validate_python(migrated(from_json(data)))
    except UnknownFormatError as error:
        fault = f"has format version {error}, and this server reads up to version {FORMAT}"
    except (ValueError, TypeError, KeyError):
        fault = "is damaged"
    log.error("A stored record %s.", fault)
    raise ServiceError(
        "store_unavailable", f"The stored record {fault}. It is left untouched.", retry_after=60
    )
