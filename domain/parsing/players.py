"""The players of a new game, and an app's own data about them."""

import json
from collections.abc import Mapping

from domain.errors import InputError
from domain.game.setups import NewPlayer
from domain.game.state import MAX_PLAYERS, Bot
from domain.parsing.cards import CARD_FIELDS
from domain.parsing.readers import accepts, list_of, object_of
from domain.parsing.scalars import choice, read_name
from domain.parsing.text import SURROGATE, quote

MAX_METADATA_ENTRIES = 16
MAX_METADATA_BYTES = 1024


@accepts(
    {
        "type": "object",
        "additionalProperties": {"type": "string"},
        "maxProperties": MAX_METADATA_ENTRIES,
    },
    f"The app's own texts: up to {MAX_METADATA_BYTES:,} bytes with their keys.",
    name="MetadataInput",
)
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
    # Count the bytes as they are stored and sent: in JSON, a control character takes six.
    texts = "".join([key + text for key, text in value.items()])
    size = len(json.dumps(texts, ensure_ascii=False)[1:-1].encode())
    if size > MAX_METADATA_BYTES:
        detail = (
            f"Metadata's keys and texts take at most {MAX_METADATA_BYTES:,} bytes in JSON, "
            f"not {size:,}."
        )
        raise InputError(detail, code="wrong_length")
    return dict(value)


_read_player = object_of(
    "a player",
    NewPlayer,
    {"name": read_name, "bot": choice(Bot), "metadata": read_metadata, **CARD_FIELDS},
    name="PlayerInput",
    description="A seat, with a `bot` if the computer plays it. "
    "The name has a default. The fields from `scores` on are a card to start from.",
    shorthand="name",
)
read_players = list_of("players", _read_player, 1, MAX_PLAYERS)
