"""A game's state as JSON. The stored fields are the domain's own, so no shape is spelt here.

A test pins the format. To rename a field of the domain, add its old name to `_STORED_NAMES`.
"""

from typing import Any, NamedTuple

from pydantic import ConfigDict

from api.records.house_rules import restored_rules, stored_rules
from domain.game.state import Game, Player

Json = dict[str, Any]

_STORED_NAMES = {
    "principal": "party",
    "principal_base": "party_base",
    "create_idempotency_record": "creation_receipt",
    "idempotency_records": "receipts",
}

BY_STORED_NAMES = ConfigDict(alias_generator=lambda name: _STORED_NAMES.get(name, name))
"""The config of a `TypeAdapter` that reads what `stored_fields` wrote."""


def stored_fields(value: NamedTuple, **converted: object) -> Json:
    """A named tuple as an object. `converted` replaces the fields that are not plain JSON."""
    fields = value._asdict() | converted
    for name in _STORED_NAMES:
        if name in fields:
            fields[_STORED_NAMES[name]] = fields.pop(name)
    return fields


def stored_game(game: Game) -> Json:
    setup = stored_fields(game.setup, players=list(map(_stored_player, game.setup.players)))
    setup |= stored_rules(setup.pop("rules"))
    return stored_fields(
        game,
        setup=setup,
        players=list(map(_stored_player, game.players)),
        turn=game.turn and stored_fields(game.turn),
    )


def restore_game(stored: Json) -> None:
    """Converts, in place, the parts that pydantic cannot read as they are stored."""
    setup = stored["setup"]
    setup["rules"] = restored_rules(
        setup.pop("ruleset"), setup.pop("joker"), setup.pop("house_rules")
    )


def _stored_player(player: Player) -> Json:
    return stored_fields(player, card=stored_fields(player.card))
