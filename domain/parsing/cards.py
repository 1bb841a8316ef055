"""Categories, and cards described by their scores."""

from collections.abc import Mapping

from domain.errors import InputError
from domain.parsing.scalars import read_whole_number
from domain.parsing.text import as_integer, plain_words, quote, read_field, read_optional
from domain.rules.categories import CATEGORIES, Category
from domain.rules.possible_cards import check_points, check_yahtzee_bonus
from domain.rules.rulesets import Ruleset
from domain.rules.scorecard import Scorecard

MAX_POINTS = 10_000
CATEGORY_SPELLINGS: Mapping[str, Category] = {
    **{box.replace("_", " "): box for box in CATEGORIES},
    **{box.label.lower(): box for box in CATEGORIES},
    "3 of a kind": Category.THREE_OF_A_KIND,
    "4 of a kind": Category.FOUR_OF_A_KIND,
    **{str(box.number): box for box in CATEGORIES},
}


def read_category(value: object) -> Category:
    number = as_integer(value)
    category = CATEGORY_SPELLINGS.get(plain_words(value) if number is None else str(number))
    if category is None:
        choices = ", ".join(f"{box.number} {box}" for box in CATEGORIES)
        raise InputError(f"{quote(value)} is not a category. Choose by number or name: {choices}.")
    return category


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


def read_card(
    rules: Ruleset, scores: Mapping[str, int | None] | None = None, yahtzee_bonus: int | None = None
) -> Scorecard:
    """The card with these results of `read_scores`, unless play could not lead to it."""
    filled = {}
    for key, points in (scores or {}).items():
        if points is not None:
            category = read_category(key)
            check_points(rules, category, points, "scores", key)
            filled[category] = points
    card = Scorecard(filled=filled, yahtzee_bonus=yahtzee_bonus or 0)
    check_yahtzee_bonus(rules, card)
    return card
