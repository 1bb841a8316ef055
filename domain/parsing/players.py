"""The players of a new game."""

from collections.abc import Mapping

from domain.errors import InputError
from domain.game.setups import Entrant
from domain.game.state import MAX_PLAYERS, Bot
from domain.parsing.scalars import read_name, word_reader
from domain.parsing.text import quote, read_field, read_object


def read_players(value: object) -> list[Entrant]:
    if not isinstance(value, list | tuple):
        raise InputError(f'Expected a list of players, such as ["Ada", "Bo"], not {quote(value)}.')
    if not 1 <= len(value) <= MAX_PLAYERS:
        raise InputError(f"A game has 1 to {MAX_PLAYERS} players, not {len(value)}.")
    return [read_field(read_entrant, item, seat) for seat, item in enumerate(value)]


def read_entrant(value: object) -> Entrant:
    if not isinstance(value, Mapping):
        return Entrant(read_name(value))
    return Entrant(**read_object(value, "a player", {"name": read_name, "bot": word_reader(Bot)}))
