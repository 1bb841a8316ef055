"""Records, to and from the bytes that a store holds."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from api.errors import ServiceError
from api.records.migrations import FORMAT, UnknownFormatError, migrated
from api.records.state import BY_STORED_NAMES, format_of, restore_game, stored_fields, stored_game
from domain.game.state import Game
from domain.tools.four_of_a_kind import Simulation

log = logging.getLogger("yahtzee.store")


class UnreadableRecordError(ServiceError):
    """The store works, but this record is damaged or is from a later release."""


class GameRecord(NamedTuple):
    """A game with all that the server keeps beside it. Times are milliseconds since the epoch."""

    game: Game
    secret: str | None
    """What an online game's tokens and invite are derived from."""
    expires_at: int
    deadline: int | None
    """When the present turn of an online game becomes overdue."""
    create_idempotency_record: str | None
    """Set if the request that created the game had an idempotency key."""
    idempotency_records: Mapping[str, str]
    """Those of the latest changes, by the digest of their key, oldest first."""
    log_format: int = 2
    """The oldest format whose servers understand every move in the game's log."""
    id: str = ""
    revision: int = 0
    """How many times the game has been saved. The store keeps this and the id beside the bytes."""


_RECORD = TypeAdapter(GameRecord, config=BY_STORED_NAMES)


def encode_game(record: GameRecord) -> bytes:
    fields = stored_fields(record, game=stored_game(record.game))
    del fields["id"], fields["revision"]
    return to_json({"format": max(format_of(record.game), record.log_format), **fields})


def decode_game(data: bytes, game_id: str = "", revision: int = 0) -> GameRecord:
    with _reporting_damage():
        stored = migrated(from_json(data))
        del stored["format"]
        restore_game(stored["game"])
        return _RECORD.validate_python(stored | {"id": game_id, "revision": revision})


def encode_simulation(simulation: Simulation) -> bytes:
    return to_json({"format": 2, "simulation": simulation})


def decode_simulation(data: bytes) -> Simulation:
    with _reporting_damage():
        return Simulation.model_validate(migrated(from_json(data))["simulation"])


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except UnknownFormatError as error:
        cause = f"has format version {error}, and this server reads up to version {FORMAT}"
    except (ValueError, TypeError, KeyError, AttributeError):
        cause = "is damaged"
    else:
        return
    log.error("A stored record %s.", cause)
    raise UnreadableRecordError(
        "store_unavailable", f"The stored record {cause}. It is left untouched.", retry_after=60
    )
