"""Cards described by their scores."""

from collections.abc import Mapping
from typing import Any

from domain.errors import InputError
from domain.game.state import MAX_PLAYERS
from domain.parsing.categories import BOX_NAME_TEXT, category_on_card, read_box_name
from domain.parsing.json_schema import or_null
from domain.parsing.readers import (
    Fields,
    Reader,
    accepts,
    list_of,
    object_of,
    read_field,
    read_optional,
)
from domain.parsing.scalars import whole_number
from domain.parsing.text import quote
from domain.rules.categories import CATEGORIES, Category
from domain.rules.house_rules import MAX_PAYMENT
from domain.rules.possible_cards import check_points, check_yahtzee_bonus
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

MAX_POINTS = MAX_PAYMENT * len(CATEGORIES)
MAX_TARGET = 100_000  # Far more than any card can total.
# More than a full card has, so that a full card with one wrong key gets an error about that key.
_MAX_SCORES_READ = 2 * len(CATEGORIES)

Scores = Mapping[str, int | None]

read_points = whole_number(0, MAX_POINTS)
read_target = whole_number(0, MAX_TARGET)


@accepts(
    {
        "type": "object",
        "properties": dict.fromkeys(CATEGORIES, or_null(read_points.schema)),
        "propertyNames": BOX_NAME_TEXT,
        "additionalProperties": or_null(read_points.schema),
    }
)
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


# The fields of a starting card, an opponent's card and a position. `checked_card` takes them.
CARD_FIELDS: Fields = {
    "scores": read_scores.documented(name="ScoresInput"),
    "yahtzee_bonus": read_points,
}

_read_card: Reader[dict[str, Any]] = object_of("a card", dict, CARD_FIELDS, name="CardInput")
read_opponents = list_of("opponents' cards", _read_card, 1, MAX_PLAYERS - 1)


def checked_card(
    rules: Ruleset, scores: Scores | None = None, yahtzee_bonus: int | None = None
) -> Scorecard:
    """Builds the card, and rejects one that no game could produce. An open box's score is None."""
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
