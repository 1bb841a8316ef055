"""Categories by name, number or label. What a number or a label means depends on the card."""

import re
import unicodedata
from collections.abc import Mapping

from domain.errors import InputError
from domain.parsing.json_schema import any_of, enum, integer, trimmed_text
from domain.parsing.readers import accepts
from domain.parsing.scalars import MAX_NAME_LENGTH
from domain.parsing.text import SPACE, as_integer, ascii_digits, quote, trimmed
from domain.rules.categories import CATEGORIES, Category
from domain.rules.named_rulesets import RULESETS
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import not_on_card

MAX_BOX_NAME_LENGTH = 2 * MAX_NAME_LENGTH  # Room for a label with its spaces doubled.
BOX_NAME_TEXT = trimmed_text(rf"\S([\s\S]{{0,{MAX_BOX_NAME_LENGTH - 2}}}\S)?")

_GAPS = re.compile(rf"[{SPACE}_.'\u2019-]+")
# These mean the same on every card, so a house rule cannot use one as another box's label.
# The table must not grow: a new entry would reject labels that are accepted today.
_RESERVED_NAMES = {
    Category.ONES: "ones, 1s, one, aces, ace",
    Category.TWOS: "twos, 2s, two",
    Category.THREES: "threes, 3s, three",
    Category.FOURS: "fours, 4s, four",
    Category.FIVES: "fives, 5s, five",
    Category.SIXES: "sixes, 6s, six",
    Category.ONE_PAIR: "one_pair, pair, 1 pair",
    Category.TWO_PAIRS: "two_pairs, two pair, 2 pair, 2 pairs",
    Category.THREE_OF_A_KIND: "three_of_a_kind, 3 of a kind",
    Category.FOUR_OF_A_KIND: "four_of_a_kind, 4 of a kind",
    Category.FULL_HOUSE: "full_house",
    Category.SMALL_STRAIGHT: "small_straight, sm straight, little straight",
    Category.LARGE_STRAIGHT: "large_straight, lg straight, big straight",
    Category.YAHTZEE: "yahtzee, yatzy, yacht, kniffel",
    Category.CHANCE: "chance, choice",
}
# These, each category's own name and the named rule sets' labels yield to a card's own labels.
_OTHER_NAMES = {
    Category.THREE_PAIRS: "three pair, 3 pair, 3 pairs",
    Category.FOUR_OF_A_KIND: "poker",
    Category.FIVE_OF_A_KIND: "5 of a kind",
    Category.DOUBLE_YAHTZEE: "generala doble, doble",
}
_AMBIGUOUS = ("straight", "kind", "ofakind", "pairs")


def name_key(name: str) -> str:
    """One key for all spellings of a name: "Full House" and "full-house" give "fullhouse".

    A name with no letter keeps its punctuation, so that "-1" does not mean box 1.
    """
    if len(name) > MAX_BOX_NAME_LENGTH:
        return name  # No box has so long a name, and normalising it can take quadratic time.
    key = unicodedata.normalize("NFC", ascii_digits(name)).casefold()
    return _GAPS.sub("", key) if any(map(str.isalpha, key)) else key


def _by_key(names: Mapping[Category, str]) -> dict[str, Category]:
    """Also by the name as it is written, which spares most requests the work of `name_key`."""
    return {
        key: category
        for category, listed in names.items()
        for name in listed.split(", ")
        for key in (name, name_key(name))
    }


_RESERVED = _by_key(_RESERVED_NAMES)
_KNOWN = {
    **{name_key(box.label): box.category for rules in RULESETS.values() for box in rules.boxes},
    **{name_key(category): category for category in CATEGORIES},
    **_by_key(_OTHER_NAMES),
    **_RESERVED,
}


@accepts(
    any_of(enum(CATEGORIES), {"type": "string"}),
    "A category, by any of its names but its number.",
    name="CategoryNameInput",
)
def read_category_name(value: object) -> Category:
    """For house rules, where the card is still being defined and its boxes have no numbers yet."""
    if isinstance(value, str) and (category := _KNOWN.get(name_key(value))):
        return category
    raise InputError(
        f"{quote(value)} is not a category. Choose from {', '.join(CATEGORIES)}.",
        code="unknown_choice",
    )


@accepts(
    any_of(enum(CATEGORIES), BOX_NAME_TEXT, integer(1, len(CATEGORIES))),
    "A category's name, or the label or number that it has on this card. "
    "Case, spaces, `-` and `_` make no difference, and common short forms are understood.",
    name="CategoryInput",
)
def read_box_name(value: object) -> str:
    """Returns text, which `category_named` looks up once the card is known."""
    if isinstance(value, str) and 1 <= len(name := trimmed(value)) <= MAX_BOX_NAME_LENGTH:
        return name
    if (number := as_integer(value)) is not None and 1 <= number <= len(CATEGORIES):
        return str(number)
    raise InputError(
        f"{quote(value)} is not a category. "
        f"Give a box's number or label, or one of {', '.join(CATEGORIES)}.",
        code="unknown_choice",
    )


def common_category(name: str) -> Category | None:
    """The category, if this name means the same on every card."""
    return _RESERVED.get(name) or _RESERVED.get(name_key(name))


def category_named(rules: Ruleset, name: str) -> Category:
    """May return a category that is not on the card. A game rejects that with a `RuleError`."""
    if common := common_category(name):
        return common
    key = name_key(name)
    numbered = (box for box, number in rules.number.items() if str(number) == key)
    labelled = (box.category for box in rules.boxes if name_key(box.label) == key)
    if category := next(numbered, None) or next(labelled, None):
        return category
    known = _KNOWN.get(key)
    if known and known in rules.box:
        return known
    if known is Category.FIVE_OF_A_KIND and rules.dice_count == 5:
        return Category.YAHTZEE
    detail = not_on_card(rules, quote(name))
    raise InputError(detail, code="ambiguous" if key in _AMBIGUOUS else "unknown_choice")


def category_on_card(rules: Ruleset, name: str) -> Category:
    category = category_named(rules, name)
    if category not in rules.box:
        raise InputError(not_on_card(rules, category), code="unknown_choice")
    return category
