"""Cards described by their scores."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from domain.errors import InputError
from domain.game.state import MAX_PLAYERS
from domain.parsing.categories import category_on_card, read_box_name
from domain.parsing.scalars import read_whole_number
from domain.parsing.text import quote, read_field, read_list, read_object, read_optional
from domain.rules.categories import CATEGORIES, Category
from domain.rules.house_rules import MAX_PAYMENT
from domain.rules.possible_cards import check_points, check_yahtzee_bonus
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

MAX_POINTS = MAX_PAYMENT * len(CATEGORIES)
MAX_TARGET = 100_000  # Well beyond any card.
# Beyond a full card, so that one stray key is refused by name.
_MAX_SCORES_READ = 2 * len(CATEGORIES)

Scores = Mapping[str, int | None]


def read_points(value: object) -> int:
    return read_whole_number(value, 0, MAX_POINTS)


def read_scores(value: object) -> Scores:
    """The keys stay as typed, so that a later error can point to one."""
    if not isinstance(value, Mapping):
        raise InputError(
            f'Expected scores by category, such as {{"ones": 3}}, not {quote(value)}.',
            code="wrong_type",
        )
    if len(value) > _MAX_SCORES_READ:
        detail = f"A card has at most {len(CATEGORIES)} scores, not {len(value):,}."
        raise InputError(detail, code="wrong_length")
    for key in value:
        read_field(read_box_name, key, key)
    return {key: read_optional(read_points, points, key) for key, points in value.items()}


def read_target(value: object) -> int:
    return read_whole_number(value, 0, MAX_TARGET)


def read_opponents(value: object) -> list[dict[str, Any]]:
    """Each as the keyword arguments of `checked_card`."""
    read_card = partial(read_object, what="a card", readers=CARD_READERS)
    return read_list(value, "opponents' cards", 1, MAX_PLAYERS - 1, read_card)


CARD_READERS = {"scores": read_scores, "yahtzee_bonus": read_points}


def checked_card(
    rules: Ruleset, scores: Scores | None = None, yahtzee_bonus: int | None = None
) -> Scorecard:
    """The card with these scores, unless play could not lead to it. An open box is None."""
    named: dict[Category, int | None] = {}
    for key, points in (scores or {}).items():
        try:
            category = category_on_card(rules, read_box_name(key))
            if category in named:
                detail = f"The {rules.label(category)} category is given twice."
                raise InputError(detail, code="duplicate")
            if points is not None:
                check_points(rules, category, points)
        except InputError as error:
            raise error.inside("scores", key) from None
        named[category] = points
    filled = {category: points for category, points in named.items() if points is not None}
    card = Scorecard(filled=filled, yahtzee_bonus=yahtzee_bonus or 0)
    check_yahtzee_bonus(rules, card)
    return card
