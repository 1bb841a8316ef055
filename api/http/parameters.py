"""The path, query and header parameters that routes share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Header, Path, Query
from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from api.http.conditions import TAGS_PATTERN, read_tags
from api.http.problems import Finding, InvalidRequestError, Place
from domain.errors import InputError
from domain.parsing.text import quote

_MAX_COUNT = 2**53 - 1
_MAX_IDS = 100
_KEY_PATTERN = '^(?:[!#-~][ !#-~]{14,253}[!#-~]|"[ !#-~]{16,255}")$'


def read_count(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,16}", text) and int(text) <= _MAX_COUNT):
        raise InputError(
            f"Expected a whole number from 0 up, not {quote(text)}.",
            code="out_of_range" if re.fullmatch("-?[0-9]+", text) else "wrong_type",
        )
    return int(text)


def read_ids(values: list[str]) -> list[str]:
    ids = [each.strip() for value in values for each in value.split(",") if each.strip()]
    if len(ids) > _MAX_IDS:
        raise InputError(f"Expected at most {_MAX_IDS} ids, not {len(ids)}.", code="wrong_length")
    return ids


def read_key(text: str) -> str:
    if not re.fullmatch(_KEY_PATTERN, text.strip()):
        raise InputError("Expected 16 to 255 printable ASCII characters, such as a UUID.")
    return text.strip().strip('"')


@contextmanager
def blaming(place: Place) -> Iterator[None]:
    """For checks of parameters that go beyond their form. Otherwise the body is blamed."""
    try:
        yield
    except InputError as error:
        raise InvalidRequestError(Finding.of(place, error)) from None


# A parameter is left out, never null, and Python's client generator fails on a nullable header.
_COUNT = WithJsonSchema({"type": "integer", "minimum": 0, "maximum": _MAX_COUNT})
OptionalCount = Annotated[int | None, BeforeValidator(read_count), _COUNT]
EntityTags = Annotated[
    list[str] | None,
    AfterValidator(read_tags),
    WithJsonSchema({"type": "string", "pattern": TAGS_PATTERN}),
]

GameId = Annotated[str, Path(description="The game's `id`.")]
GameIds = Annotated[
    list[str],
    AfterValidator(read_ids),
    WithJsonSchema({"type": "array", "items": {"type": "string"}, "maxItems": _MAX_IDS}),
    Query(description="The games' ids, parted by commas. The parameter may also be repeated."),
]
Seat = Annotated[int, BeforeValidator(read_count), _COUNT, Path(description="The player's `seat`.")]
After = Annotated[OptionalCount, Query(description="Only the moves after this number.")]
LastEventId = Annotated[
    int | None,
    BeforeValidator(lambda text: read_count(text.strip()) if text.strip() else None),
    _COUNT,
    Header(
        alias="Last-Event-ID",
        description="Sent by `EventSource` when it reconnects. It takes the place of `after`.",
    ),
]
IfMatch = Annotated[
    EntityTags,
    Header(
        alias="If-Match",
        description="Refuse with 412 unless the game is at this version: "
        'an `ETag` with its quotes, such as `"3"`.',
    ),
]
IfNoneMatch = Annotated[
    EntityTags,
    Header(
        alias="If-None-Match",
        description="Answer 304 if the game is still at this version: "
        'an `ETag` with its quotes, such as `"3"`.',
    ),
]
# RFC 9110 has both conditions apply to every method, but these two uses are too rare to list.
UnlistedIfMatch = Annotated[EntityTags, Header(alias="If-Match", include_in_schema=False)]
UnlistedIfNoneMatch = Annotated[EntityTags, Header(alias="If-None-Match", include_in_schema=False)]
KeyHeader = Annotated[
    str | None,
    AfterValidator(read_key),
    WithJsonSchema({"type": "string", "pattern": _KEY_PATTERN}),
    Header(
        alias="Idempotency-Key",
        description="A new UUID for each request, and the same one for its retries, "
        "which get the first answer.",
    ),
]
UnlistedKey = Annotated[
    str | None, AfterValidator(read_key), Header(alias="Idempotency-Key", include_in_schema=False)
]
