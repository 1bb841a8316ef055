"""A game's state as JSON. The stored fields are the domain's own, so no shape is spelt here.

A test pins the format. To rename a field of the domain, add its old name to `_STORED_NAMES`.
"""

from functools import cache
from typing import Any, NamedTuple

from pydantic import ConfigDict

from api.records.house_rules import fit_format_2, restored_rules, stored_rules
from domain.game.state import Game, Player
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
# These are left out while they have their defaults, so that the record can stay in format 2.
_NEW_IN_FORMAT_3 = ("saved_rolls", "on_timeout", "left_after_end", "log_format")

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
    return [name for name in shape._fields if name in (*_STORED_NAMES, *_NEW_IN_FORMAT_3)]


def format_of(game: Game) -> int:
    """The oldest format that holds the game, so that a server of the last release can share it."""
    is_new = game.setup.on_timeout != "wait" or any(each.left_after_end for each in game.players)
    return 3 if is_new or not fit_format_2(game.rules) else 2


def stored_game(game: Game) -> Json:
    setup = stored_fields(game.setup, players=list(map(_stored_player, game.setup.players)))
    setup |= stored_rules(setup.pop("rules"))
    return stored_fields(
        game,
        setup=setup,
        players=list(map(_stored_player, game.players)),
        turn=game.turn and stored_fields(game.turn),
    )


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
    return stored_fields(player, card=stored_card(player.card))
