"""Which cards play can lead to. It is worked out from the scoring, which is not repeated here."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement, islice

from domain.errors import InputError
from domain.rules.categories import Category
from domain.rules.dice import DICE_COUNT, FACES
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard, placements

FIVE_ALIKE = [(face,) * DICE_COUNT for face in FACES]
"""The only rolls whose legal boxes and points depend on what else is filled."""


@lru_cache(64)
def possible_points(rules: Ruleset) -> Mapping[Category, list[int]]:
    """What each box can hold, in ascending order."""
    legal = [placements(rules, (), r) for r in combinations_with_replacement(FACES, DICE_COUNT)]
    legal += [
        each for box in rules.categories for each in _possible_jokers(rules, rules.categories, box)
    ]
    return {box: sorted({each[box] for each in legal if box in each}) for box in rules.categories}


def check_points(rules: Ruleset, category: Category, points: int) -> None:
    possible = possible_points(rules)[category]
    if points not in possible:
        listed = " or ".join(", ".join(map(str, possible)).rsplit(", ", 1))
        raise InputError(
            f"The {rules.label(category)} category can only hold {listed}.",
            code="impossible",
        )


def check_yahtzee_bonus(rules: Ruleset, card: Scorecard) -> None:
    if not card.yahtzee_bonus:
        return
    if not rules.yahtzee_bonus:
        raise InputError(
            "These rules have no bonus for extra Yahtzees.", "yahtzee_bonus", code="impossible"
        )
    claimed, rest = divmod(card.yahtzee_bonus, rules.yahtzee_bonus)
    if claimed < 0 or rest:
        detail = f"The Yahtzee bonus is 0 or a positive multiple of {rules.yahtzee_bonus}."
    elif not card.extra_yahtzee_bonus(rules, FIVE_ALIKE[0]):
        detail = "There is no Yahtzee bonus without a Yahtzee scored in its own category."
    else:
        possible = len(list(islice(_joker_boxes(rules, card), min(claimed, len(card.filled)))))
        if possible == claimed:
            return
        detail = f"These scores allow a Yahtzee bonus of {possible * rules.yahtzee_bonus} at most."
    raise InputError(detail, "yahtzee_bonus", code="impossible")


def _joker_boxes(rules: Ruleset, card: Scorecard) -> Iterator[Category]:
    """The boxes that an extra Yahtzee could have filled, each judged apart from the others."""
    for box, points in card.filled.items():
        if any(legal.get(box) == points for legal in _possible_jokers(rules, card.filled, box)):
            yield box


def _possible_jokers(
    rules: Ruleset, filled: Iterable[Category], box: Category
) -> Iterator[dict[Category, int]]:
    """The placements of five alike, had `box` been filled last or straight after Yahtzee.

    Whatever an extra Yahtzee can score in a box, it can score at one of these two moments.
    """
    if box is not Category.YAHTZEE and Category.YAHTZEE in rules.box:
        for before in (set(filled) - {box}, {Category.YAHTZEE}):
            for roll in FIVE_ALIKE:
                yield placements(rules, before, roll)
