"""Single values: numbers, yes or no, words from a list, seeds and names."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any, get_args

from domain.errors import InputCode, InputError
from domain.parsing.text import (
    CONTROL,
    SURROGATE,
    as_integer,
    ascii_digits,
    plain,
    plain_words,
    quote,
    trimmed,
)

MAX_SEED_LENGTH = 128
MAX_SEED_NUMBER = 2**53 - 1
MAX_NAME_LENGTH = 40
DIRECTION_CONTROLS = r"\u202a-\u202e\u2066-\u2069"
YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}

_WHOLE_NUMBER = re.compile("(-?)(?=[0-9])0*+([0-9]{0,20})")
_DIRECTION_CONTROL = re.compile(f"[{DIRECTION_CONTROLS}]")
_UNSEEN_KINDS = ("Zs", "Cf", "Mn", "Me")  # Spaces, format characters, and marks on nothing.
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"  # The Hangul fillers, and the Braille blank.


def read_whole_number(value: object, low: int, high: int) -> int:
    number = as_integer(value)
    if isinstance(value, str) and (digits := _WHOLE_NUMBER.fullmatch(trimmed(ascii_digits(value)))):
        number = int(f"{digits[1]}0{digits[2]}")
    if number is None or not low <= number <= high:
        raise InputError(
            f"Expected a whole number from {low:,} to {high:,}, not {quote(value)}.",
            code="wrong_type" if number is None else "out_of_range",
        )
    return number


def read_yes_or_no(value: object) -> bool:
    if isinstance(value := plain(value), bool):
        return value
    answer = YES_OR_NO.get(plain_words(value))
    if answer is None:
        raise InputError(
            f'Expected true, false, "yes", "no", "y" or "n", not {quote(value)}.',
            code="unknown_choice",
        )
    return answer


def words_of(enumeration: Any) -> tuple[str, ...]:
    """The choices of a named `Literal`, such as `RulesetName`."""
    return get_args(enumeration.__value__)


def word_reader(enumeration: Any) -> Callable[[object], Any]:
    choices = words_of(enumeration)

    def read_word(value: object) -> str:
        word = plain_words(value).replace(" ", "_")
        if word not in choices:
            raise InputError(
                f"Expected one of {', '.join(choices)}, not {quote(value)}.", code="unknown_choice"
            )
        return word

    return read_word


def read_seed(value: object) -> str:
    if (
        isinstance(value, str)
        and 1 <= len(value) <= MAX_SEED_LENGTH
        and not SURROGATE.search(value)
    ):
        return value
    number = as_integer(value)
    if number is None or not 0 <= number <= MAX_SEED_NUMBER:
        raise InputError(
            f"A seed is text of 1 to {MAX_SEED_LENGTH} characters, "
            f"or a whole number from 0 to {MAX_SEED_NUMBER}.",
            code="out_of_range" if number is not None else _fault_of_seed(value),
        )
    return str(number)


def _fault_of_seed(value: object) -> InputCode:
    if not isinstance(value, str):
        return "wrong_type"
    return "bad_character" if SURROGATE.search(value) else "wrong_length"


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"A name is text, not {quote(value)}.", code="wrong_type")
    name = trimmed(value)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise InputError(
            f"A name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}.", code="wrong_length"
        )
    if control := CONTROL.search(name):
        raise InputError(
            f"A name cannot hold the control character U+{ord(control[0]):04X}.",
            code="bad_character",
        )
    if control := _DIRECTION_CONTROL.search(name):
        detail = (
            f"A name cannot hold U+{ord(control[0]):04X}, which turns around the text after it."
        )
        raise InputError(detail, code="bad_character")
    if all(c in _BLANK_LETTERS or unicodedata.category(c) in _UNSEEN_KINDS for c in name):
        raise InputError("A name needs at least one visible character.", code="bad_character")
    return name
