"""The exact chance of each pattern, for a player who goes for that box alone."""

from fractions import Fraction
from functools import cache

import numpy as np

from domain.coach.keeps import ROLLS, ROW, Values, keep_values, keeps_of
from domain.coach.position import checked_rolls_left
from domain.frozen import Frozen
from domain.rules.categories import CATEGORIES, Category, qualifies
from domain.rules.dice import DICE_COUNT, SIDES, Dice, Faces, in_order
from domain.rules.rulesets import OFFICIAL

# Chances are counted out of every way that a turn's dice can fall. That makes each a whole number
# below 2**53, which a double holds exactly.
_CERTAIN = SIDES ** (DICE_COUNT * OFFICIAL.rolls_per_turn)


class BoxOdds(Frozen):
    """The chance of qualifying for one box by the end of the turn."""

    category: Category
    """The box played for. No joker applies."""
    probability: float
    """From 0 to 1: the number nearest to `fraction`."""
    fraction: str
    """The exact chance in lowest terms, such as "347897/7558272", "1/1" or "0/1"."""
    keep_faces: Faces | None
    """The faces to keep for that chance; all five if they qualify. Null without dice or rolls."""


class Odds(Frozen):
    """The chances of the lower boxes that need a pattern."""

    odds: tuple[BoxOdds, ...]
    """In the card's order."""


def odds(dice: Dice | None = None, rolls_left: int | None = None) -> Odds:
    """From these dice with so many rolls left or, given neither, over a whole turn."""
    throws = checked_rolls_left(OFFICIAL, dice, rolls_left)
    return _odds(in_order(dice or ()), throws)


@cache
def _odds(held: Faces, throws: int) -> Odds:
    keeps = keeps_of(held) if throws else (held,)
    has_choice = len(keeps) > 1
    boxes = []
    for box, ways in _ways(throws).items():
        best = keeps[ways[[ROW[keep] for keep in keeps]].argmax()]
        chance = Fraction(int(ways[ROW[best]]), _CERTAIN)
        boxes.append(
            BoxOdds(
                category=box,
                probability=float(chance),
                fraction=f"{chance.numerator}/{chance.denominator}",
                keep_faces=best if has_choice else None,
            )
        )
    return Odds(odds=tuple(boxes))


@cache
def _ways(throws: int) -> dict[Category, Values]:
    """For each box that some rolls miss, each keep's chance of it."""
    ways: dict[Category, Values] = {}
    for box in CATEGORIES:
        final = np.array([qualifies(box, roll) * _CERTAIN for roll in ROLLS], np.float64)
        if not final.all():
            ways[box] = keep_values(final, throws) if throws else final
    return ways
