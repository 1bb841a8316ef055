"""A game's state as JSON. The stored fields are the domain's own, so no shape is spelt here.

A test pins the format. To rename a field of the domain, add its old name to `_STORED_NAMES`.
"""

from functools import cache
from typing import Any, NamedTuple

from pydantic import ConfigDict

from api.records.formats import NEW_STATE_FIELDS
from api.records.house_rules import restored_rules, stored_rules
from domain.game.state import Game, Player, Setup
from domain.rules.categories import CATEGORIES
from domain.rules.house_rules import MAX_COLUMNS
from domain.rules.ruleset import Cell
from domain.rules.scorecard import Scorecard

Json = dict[str, Any]

_STORED_NAMES = {
    "principal": "party",
    "principal_base": "party_base",
    "create_idempotency_record": "creation_receipt",
    "idempotency_records": "receipts",
}

BY_STORED_NAMES = ConfigDict(alias_generator=lambda name: _STORED_NAMES.get(name, name))
"""The config of a `TypeAdapter` that reads what `stored_fields` wrote."""

_CELL_KEYS = {
    Cell(category, column): f"{category}:{column}" if column else category.value
    for category in CATEGORIES
    for column in (None, *range(1, MAX_COLUMNS + 1))
}
_CELLS = {key: cell for cell, key in _CELL_KEYS.items()}


def stored_fields(value: NamedTuple, **converted: object) -> Json:
    """A named tuple as an object. `converted` replaces the fields that are not plain JSON."""
    fields = value._asdict() | converted
    for name in _special_fields(type(value)):
        if name in _STORED_NAMES:
            fields[_STORED_NAMES[name]] = fields.pop(name)
        elif fields[name] == value._field_defaults[name]:
            del fields[name]
    return fields


@cache
def _special_fields(shape: Any) -> list[str]:
    return [name for name in shape._fields if name in (*_STORED_NAMES, *NEW_STATE_FIELDS)]


def stored_setup(setup: Setup) -> Json:
    stored = stored_fields(setup, players=list(map(_stored_player, setup.players)))
    del stored["rules"]
    return stored | stored_rules(setup.rules)


def stored_progress(game: Game) -> Json:
    """All of a game but its setup."""
    players = list(map(_stored_player, game.players))
    stored = stored_fields(game, players=players, turn=game.turn and stored_fields(game.turn))
    del stored["setup"]
    return stored


def stored_card(card: Scorecard) -> Json:
    filled = {_CELL_KEYS[cell]: points for cell, points in card.filled.items()}
    return stored_fields(card, filled=filled)


def restore_game(stored: Json) -> None:
    """Converts, in place, the parts that pydantic cannot read as they are stored."""
    setup = stored["setup"]
    setup["rules"] = restored_rules(
        setup.pop("ruleset"), setup.pop("joker"), setup.pop("house_rules")
    )
    for player in (*setup["players"], *stored["players"]):
        restore_card(player["card"])


def restore_card(stored: Json) -> None:
    stored["filled"] = {_CELLS[key]: points for key, points in stored["filled"].items()}


def _stored_player(player: Player) -> Json:
    roll_types = {str(category): count for category, count in player.roll_types.items()}
    return stored_fields(player, card=stored_card(player.card), roll_types=roll_types)
