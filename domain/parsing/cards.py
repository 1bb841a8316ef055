"""Cards described by their scores."""

from collections.abc import Mapping

from domain.errors import InputError
from domain.parsing.categories import category_on_card, read_box_name
from domain.parsing.scalars import read_whole_number
from domain.parsing.text import pointing_to, quote, read_field, read_optional
from domain.rules.categories import CATEGORIES, Category
from domain.rules.house_rules import MAX_PAYMENT
from domain.rules.possible_cards import check_points, check_yahtzee_bonus
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

MAX_POINTS = MAX_PAYMENT * len(CATEGORIES)

Scores = Mapping[str, int | None]


def read_points(value: object) -> int:
    return read_whole_number(value, 0, MAX_POINTS)


def read_scores(value: object) -> Scores:
    """The keys stay as typed, so that a later error can point to one."""
    if not isinstance(value, Mapping):
        raise InputError(f'Expected scores by category, such as {{"ones": 3}}, not {quote(value)}.')
    for key in value:
        read_field(read_box_name, key, key)
    return {key: read_optional(read_points, points, key) for key, points in value.items()}


def checked_card(
    rules: Ruleset, scores: Scores | None = None, yahtzee_bonus: int | None = None
) -> Scorecard:
    """The card with these scores, unless play could not lead to it. An open box is None."""
    named: dict[Category, int | None] = {}
    for key, points in (scores or {}).items():
        with pointing_to("scores", key):
            category = category_on_card(rules, read_box_name(key))
            if category in named:
                raise InputError(f"The {rules.label(category)} category is given twice.")
            if points is not None:
                check_points(rules, category, points)
        named[category] = points
    filled = {category: points for category, points in named.items() if points is not None}
    card = Scorecard(filled=filled, yahtzee_bonus=yahtzee_bonus or 0)
    check_yahtzee_bonus(rules, card)
    return card
