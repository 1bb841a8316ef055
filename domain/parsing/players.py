"""The players of a new game, and an app's own data about them."""

import json
from collections.abc import Mapping

from domain.errors import InputError
from domain.game.setups import NewPlayer
from domain.game.state import MAX_PLAYERS, Bot
from domain.parsing.cards import CARD_READERS
from domain.parsing.scalars import read_name, word_reader
from domain.parsing.text import SURROGATE, quote, read_list, read_object

MAX_METADATA_ENTRIES = 16
MAX_METADATA_BYTES = 1024


def read_players(value: object) -> list[NewPlayer]:
    return read_list(value, "players", 1, MAX_PLAYERS, read_player)


def read_player(value: object) -> NewPlayer:
    if not isinstance(value, Mapping):
        return NewPlayer(read_name(value))
    readers = {"name": read_name, "bot": word_reader(Bot), "metadata": read_metadata}
    return NewPlayer(**read_object(value, "a player", {**readers, **CARD_READERS}))


def read_metadata(value: object) -> dict[str, str]:
    if not isinstance(value, Mapping):
        detail = f'Expected an object of texts, such as {{"user": "42"}}, not {quote(value)}.'
        raise InputError(detail, code="wrong_type")
    if len(value) > MAX_METADATA_ENTRIES:
        detail = f"Metadata has at most {MAX_METADATA_ENTRIES} entries, not {len(value)}."
        raise InputError(detail, code="wrong_length")
    for key, text in value.items():
        for each in (key, text):
            if not isinstance(each, str) or SURROGATE.search(each):
                raise InputError(f"Metadata holds text, not {quote(each)}.", key, code="wrong_type")
    # As it is stored and sent, where a control character takes six bytes.
    texts = "".join([key + text for key, text in value.items()])
    size = len(json.dumps(texts, ensure_ascii=False)[1:-1].encode())
    if size > MAX_METADATA_BYTES:
        detail = (
            f"Metadata's keys and texts take at most {MAX_METADATA_BYTES:,} bytes in JSON, "
            f"not {size:,}."
        )
        raise InputError(detail, code="wrong_length")
    return dict(value)
