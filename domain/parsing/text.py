"""What all readers share: tidying typed text, quoting it in a message, and pointing to it."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np

from domain.errors import InputError

T = TypeVar("T")

CONTROL_CHARACTERS = r"\u0000-\u001f\u007f-\u009f\u2028\u2029"
# Python's white space plus U+FEFF, which JavaScript and so JSON Schema also count as such.
SPACE = r"\s\ufeff"
SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON refuses these; Python callers can send them.
CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]|{SURROGATE.pattern}")
_NUMPY_TYPES = (np.ndarray, np.generic)
_VISIBLE_SPAN = re.compile(rf"[^{SPACE}](?:.*[^{SPACE}])?", re.DOTALL)
_WORD_GAP = re.compile(rf"[{SPACE}_-]+")


def quote(value: object) -> str:
    """The value as a message may show it: short, and with what cannot be seen as its escape."""
    value = plain(value)
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, Mapping):
        return "an object"
    text = json.dumps(
        value[:40] if isinstance(value, str) else value, ensure_ascii=False, default=str
    )
    text = "".join([c if c.isprintable() else json.dumps(c)[1:-1] for c in text[:40]])
    return text if len(text) <= 32 else f"{text[:29]}..."


def read_field(reader: Callable[[object], T], value: object, *path: str | int) -> T:
    try:
        return reader(value)
    except InputError as error:
        raise error.inside(*path) from None


def read_optional(reader: Callable[[object], T], value: object, *path: str | int) -> T | None:
    return None if value is None else read_field(reader, value, *path)


def read_object(
    value: object, what: str, readers: Mapping[str, Callable[[object], object]]
) -> dict[str, Any]:
    """The fields that are given and not null, each through its reader."""
    fields = ", ".join(readers)
    if not isinstance(value, Mapping):
        raise InputError(
            f"Expected {what} as an object with any of {fields}, not {quote(value)}.",
            code="wrong_type",
        )
    for key in value:
        if key not in readers:
            raise InputError(
                f"There is no field {quote(key)} in {what}, only {fields}.",
                key,
                code="unknown_field",
            )
    given = {name: item for name, item in value.items() if item is not None}
    return {name: read_field(readers[name], item, name) for name, item in given.items()}


def as_list(value: object) -> Sequence[object] | None:
    value = plain(value)
    return value if isinstance(value, list | tuple) else None


def plain(value: object) -> object:
    """A NumPy array or number as the list or number that it stands for."""
    return value.tolist() if isinstance(value, _NUMPY_TYPES) else value


def as_integer(value: object) -> int | None:
    value = plain(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)  # JSON does not tell 4.0 from 4.
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def ascii_digits(text: str) -> str:
    """With any script's decimal digits as 0 to 9. A character such as "²" is no decimal digit."""
    return (
        text
        if text.isascii()
        else text.translate({ord(c): str(int(c)) for c in set(text) if c.isdecimal()})
    )


def trimmed(text: str) -> str:
    visible = _VISIBLE_SPAN.search(text)
    return visible[0] if visible else ""


def plain_words(value: object) -> str:
    """Lower case with single spaces between words, or empty for what is not text."""
    return _WORD_GAP.sub(" ", trimmed(value)).lower() if isinstance(value, str) else ""


def read_list(
    value: object, what: str, fewest: int, most: int, reader: Callable[[object], T]
) -> list[T]:
    items = as_list(value)
    if items is None:
        raise InputError(f"Expected a list of {what}, not {quote(value)}.", code="wrong_type")
    if not fewest <= len(items) <= most:
        raise InputError(
            f"Expected {fewest} to {most} {what}, not {len(items)}.", code="wrong_length"
        )
    return [read_field(reader, item, place) for place, item in enumerate(items)]
