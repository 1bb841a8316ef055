"""Records, to and from the bytes that a store holds."""

import logging
from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from api.errors import ServiceError
from api.records.migrations import UnknownFormatError, migrated
from api.records.models import (
    FORMAT,
    GameRecord,
    StoredGameRecord,
    StoredSimulation,
)
from domain.tools.four_of_a_kind import Simulation

M = TypeVar("M", bound=BaseModel)

log = logging.getLogger("yahtzee.store")


def encode_game(record: GameRecord) -> bytes:
    return to_json(StoredGameRecord.of(record))


def decode_game(data: bytes) -> GameRecord:
    return _decode(StoredGameRecord, data).restored()


def encode_simulation(simulation: Simulation) -> bytes:
    return to_json(StoredSimulation(format=FORMAT, simulation=simulation))


def decode_simulation(data: bytes) -> Simulation:
    return _decode(StoredSimulation, data).simulation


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
