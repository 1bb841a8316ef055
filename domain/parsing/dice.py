"""Digits, dice, and which of them to throw again."""

import re
from collections.abc import Sequence

from domain.errors import InputError
from domain.parsing.scalars import read_whole_number, read_yes_or_no
from domain.parsing.text import SPACE, as_integer, quote, read_field, trimmed
from domain.rules.dice import DICE_COUNT, FACES, SIDES, Dice, Faces, Thrown
from domain.rules.house_rules import MAX_ROLLS_PER_TURN
from domain.tools.digits import MAX_SORTED_DIGITS

TypedFaces = str | Sequence[int | str]

MAX_ROLLS_LEFT = MAX_ROLLS_PER_TURN - 1

_STRAY_IN_DIGITS = re.compile(rf"[^0-9{SPACE},;]")
_NUMBER = re.compile(r"[0-9]{2,}")
_ALL_BUT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))
_ANSWER = re.compile("(?ai:yes|no|y|n)")
_ANSWERS = re.compile(rf"[{SPACE},;]*(?:{_ANSWER.pattern}[{SPACE},;]*){{1,99}}")
_FACE_SPELLINGS = {str(face): face for face in FACES}


def read_digits(value: object) -> str:
    """Digit text as one unbroken run: "4 2, 7" gives "427"."""
    if not isinstance(value, str):
        raise InputError(f'Expected digits as text, such as "4 2 7", not {quote(value)}.')
    if stray := _STRAY_IN_DIGITS.search(value):
        raise InputError(
            f"{quote(stray[0])} at position {stray.start() + 1} is not a digit 0-9, "
            "white space, a comma or a semicolon."
        )
    digits = value.encode().translate(None, _ALL_BUT_DIGITS).decode()
    if (number := _NUMBER.search(value)) and len(number[0]) < len(digits):
        raise InputError(
            f"{quote(number[0])} could be a number or several digits: "
            "part every digit from the next, or none."
        )
    if len(digits) > MAX_SORTED_DIGITS:
        raise InputError(f"Expected at most {MAX_SORTED_DIGITS:,} digits, not {len(digits):,}.")
    return digits


def read_dice(value: object) -> Dice:
    items = _face_items(value)
    if len(items) != DICE_COUNT:
        raise InputError(f"Expected {DICE_COUNT} dice, not {len(items)}.")
    return _read_faces(items, value)


def read_kept_faces(value: object) -> Faces:
    items = _face_items(value)
    if len(items) > DICE_COUNT:
        raise InputError(f"Expected at most {DICE_COUNT} faces to keep, not {len(items)}.")
    return _read_faces(items, value)


def read_thrown(value: object) -> Thrown:
    if isinstance(value, str) and _ANSWERS.fullmatch(value):
        value = _ANSWER.findall(value)
    if not isinstance(value, list | tuple) or len(value) != DICE_COUNT:
        found = len(value) if isinstance(value, list | tuple) else quote(value)
        raise InputError(f"Expected {DICE_COUNT} yes-or-no answers, one for each die, not {found}.")
    return tuple([read_field(read_yes_or_no, item, index) for index, item in enumerate(value)])


def read_rolls_left(value: object) -> int:
    return read_whole_number(value, 0, MAX_ROLLS_LEFT)


def _face_items(value: object) -> Sequence[object]:
    if isinstance(value, str):
        return read_digits(value)
    if isinstance(value, list | tuple):
        return value
    raise InputError(
        f'Expected faces as a list or text, such as [4, 2, 6, 1, 1] or "4 2 6 1 1", '
        f"not {quote(value)}."
    )


def _read_faces(items: Sequence[object], typed: object) -> Faces:
    faces = []
    for index, item in enumerate(items):
        face = _FACE_SPELLINGS.get(trimmed(item)) if isinstance(item, str) else as_integer(item)
        if face is None or face not in FACES:
            path = () if isinstance(typed, str) else (index,)
            raise InputError(f"A die shows 1 to {SIDES}, not {quote(item)}.", *path)
        faces.append(face)
    return tuple(faces)
