"""Values as people type them. Each reader returns the canonical value or raises `InputError`."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_args

from domain.categories import CATEGORIES, Category
from domain.dice import DICE_COUNT, FACES, SIDES, Dice, Faces, Thrown
from domain.digits import MAX_SORTED_DIGITS
from domain.errors import InputError
from domain.game import MAX_PLAYERS, Bot
from domain.rulesets import OFFICIAL
from domain.setups import Entrant

T = TypeVar("T")
TypedFaces = str | Sequence[int | str]

MAX_SEED_LENGTH = 128
MAX_SEED_NUMBER = 2**53 - 1
MAX_NAME_LENGTH = 40
MAX_POINTS = 10_000
MAX_ROLLS_LEFT = OFFICIAL.rolls_per_turn - 1
CONTROL_CHARACTERS = r"\u0000-\u001f\u007f-\u009f\u2028\u2029"

# Python's white space plus U+FEFF, which JavaScript and so JSON Schema also count as such.
_SPACE = r"\s\ufeff"
_VISIBLE_SPAN = re.compile(rf"[^{_SPACE}](?:.*[^{_SPACE}])?", re.DOTALL)
_WORD_GAP = re.compile(rf"[{_SPACE}_-]+")
_STRAY_IN_DIGITS = re.compile(rf"[^0-9{_SPACE},;]")
_NUMBER = re.compile(r"[0-9]{2,}")
_SURROGATE = re.compile(r"[\ud800-\udfff]")  # JSON refuses these; Python callers can send them.
_CONTROL = re.compile(f"[{CONTROL_CHARACTERS}]|{_SURROGATE.pattern}")
_ALL_BUT_DIGITS = bytes(set(range(256)) - set(b"0123456789"))

YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False}
_ANSWER = re.compile("(?ai:yes|no|y|n)")
_ANSWERS = re.compile(rf"[{_SPACE},;]*(?:{_ANSWER.pattern}[{_SPACE},;]*){{1,99}}")
CATEGORY_SPELLINGS: Mapping[str, Category] = {
    **{box.replace("_", " "): box for box in CATEGORIES},
    **{box.label.lower(): box for box in CATEGORIES},
    "3 of a kind": Category.THREE_OF_A_KIND,
    "4 of a kind": Category.FOUR_OF_A_KIND,
    **{str(box.number): box for box in CATEGORIES},
}
_FACE_SPELLINGS = {str(face): face for face in FACES}


def quote(value: object) -> str:
    """The value as a message may show it: short, and with no raw control character."""
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, Mapping):
        return "an object"
    text = json.dumps(
        value[:40] if isinstance(value, str) else value, ensure_ascii=False, default=str
    )
    text = _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return text if len(text) <= 32 else f"{text[:29]}..."


def read_field(reader: Callable[[object], T], value: object, *path: str | int) -> T:
    """Read a value that sits at `path` in something larger, so that an error points to it."""
    try:
        return reader(value)
    except InputError as error:
        raise InputError(error.detail, *path, *error.path) from None


def read_optional(reader: Callable[[object], T], value: object, *path: str | int) -> T | None:
    return None if value is None else read_field(reader, value, *path)


def read_whole_number(value: object, low: int, high: int) -> int:
    number = _as_integer(value)
    if number is None or not low <= number <= high:
        quoted = " without quotes" if isinstance(value, str) else ""
        raise InputError(
            f"Expected a whole number from {low:,} to {high:,}{quoted}, not {quote(value)}."
        )
    return number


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


def read_yes_or_no(value: object) -> bool:
    if isinstance(value, bool):
        return value
    answer = YES_OR_NO.get(_plain_words(value))
    if answer is None:
        raise InputError(f'Expected true, false, "yes", "no", "y" or "n", not {quote(value)}.')
    return answer


def read_thrown(value: object) -> Thrown:
    if isinstance(value, str) and _ANSWERS.fullmatch(value):
        value = _ANSWER.findall(value)
    if not isinstance(value, list | tuple) or len(value) != DICE_COUNT:
        found = len(value) if isinstance(value, list | tuple) else quote(value)
        raise InputError(f"Expected {DICE_COUNT} yes-or-no answers, one for each die, not {found}.")
    return tuple([read_field(read_yes_or_no, item, index) for index, item in enumerate(value)])


def read_category(value: object) -> Category:
    number = _as_integer(value)
    category = CATEGORY_SPELLINGS.get(_plain_words(value) if number is None else str(number))
    if category is None:
        choices = ", ".join(f"{box.number} {box}" for box in CATEGORIES)
        raise InputError(f"{quote(value)} is not a category. Choose by number or name: {choices}.")
    return category


def words_of(enumeration: Any) -> tuple[str, ...]:
    """The choices of a named `Literal`, such as `RulesetName`."""
    return get_args(enumeration.__value__)


def word_reader(enumeration: Any) -> Callable[[object], Any]:
    choices = words_of(enumeration)

    def read_word(value: object) -> str:
        word = _plain_words(value).replace(" ", "_")
        if word not in choices:
            raise InputError(f"Expected one of {', '.join(choices)}, not {quote(value)}.")
        return word

    return read_word


def read_seed(value: object) -> str:
    if (
        isinstance(value, str)
        and 1 <= len(value) <= MAX_SEED_LENGTH
        and not _SURROGATE.search(value)
    ):
        return value
    number = _as_integer(value)
    if number is None or not 0 <= number <= MAX_SEED_NUMBER:
        raise InputError(
            f"A seed is text of 1 to {MAX_SEED_LENGTH} characters, "
            f"or a whole number from 0 to {MAX_SEED_NUMBER}."
        )
    return str(number)


def read_name(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"A name is text, not {quote(value)}.")
    name = _trimmed(value)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"A name has 1 to {MAX_NAME_LENGTH} characters, not {len(name)}.")
    if control := _CONTROL.search(name):
        raise InputError(f"A name cannot hold the control character U+{ord(control[0]):04X}.")
    return name


def read_players(value: object) -> list[Entrant]:
    if not isinstance(value, list | tuple):
        raise InputError(f'Expected a list of players, such as ["Ada", "Bo"], not {quote(value)}.')
    if not 1 <= len(value) <= MAX_PLAYERS:
        raise InputError(f"A game has 1 to {MAX_PLAYERS} players, not {len(value)}.")
    return [read_field(read_entrant, item, seat) for seat, item in enumerate(value)]


def read_scores(value: object) -> dict[str, int | None]:
    """The keys are checked but stay as typed, so that a later error can point to one."""
    if not isinstance(value, Mapping):
        raise InputError(f'Expected scores by category, such as {{"ones": 3}}, not {quote(value)}.')
    seen = set()
    for key in value:
        category = read_field(read_category, key, key)
        if category in seen:
            raise InputError(f"The {category.label} category is given twice.", key)
        seen.add(category)
    return {key: read_optional(read_points, points, key) for key, points in value.items()}


def read_points(value: object) -> int:
    return read_whole_number(value, 0, MAX_POINTS)


def read_rolls_left(value: object) -> int:
    return read_whole_number(value, 0, MAX_ROLLS_LEFT)


def read_entrant(value: object) -> Entrant:
    if not isinstance(value, Mapping):
        return Entrant(read_name(value))
    for key in value:
        if key not in Entrant._fields:
            raise InputError(f"A player has name and bot, but no field {quote(key)}.", key)
    return Entrant(
        read_optional(read_name, value.get("name"), "name"),
        read_optional(word_reader(Bot), value.get("bot"), "bot"),
    )


def _as_integer(value: object) -> int | None:
    if isinstance(value, float) and value.is_integer():
        return int(value)  # JSON does not tell 4.0 from 4.
    return value if isinstance(value, int) and not isinstance(value, bool) else None


def _trimmed(text: str) -> str:
    visible = _VISIBLE_SPAN.search(text)
    return visible[0] if visible else ""


def _plain_words(value: object) -> str:
    """Lower case with single spaces between words, or empty for what is not text."""
    return _WORD_GAP.sub(" ", _trimmed(value)).lower() if isinstance(value, str) else ""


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
        face = _FACE_SPELLINGS.get(_trimmed(item)) if isinstance(item, str) else _as_integer(item)
        if face is None or face not in FACES:
            path = () if isinstance(typed, str) else (index,)
            raise InputError(f"A die shows 1 to {SIDES}, not {quote(item)}.", *path)
        faces.append(face)
    return tuple(faces)
