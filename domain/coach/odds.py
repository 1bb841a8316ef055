"""The exact chance of each pattern, for a player who goes for that box alone."""

from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from domain.coach.keeps import ROLLS, ROW, keep_values, keeps_of
from domain.coach.position import checked_rolls_left
from domain.frozen import Frozen
from domain.rules.boxes import Box
from domain.rules.categories import Category
from domain.rules.dice import DICE_COUNT, SIDES, Dice, Faces, in_order
from domain.rules.house_rules import MAX_ROLLS_PER_TURN
from domain.rules.ruleset import Ruleset

# Chances are counted out of every way that the longest turn can fall, so each is a whole number.
_CERTAIN = SIDES ** (DICE_COUNT * MAX_ROLLS_PER_TURN)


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


def odds(rules: Ruleset, dice: Dice | None = None, rolls_left: int | None = None) -> Odds:
    """From these dice with so many rolls left or, given neither, over a whole turn."""
    throws, held = checked_rolls_left(rules, dice, rolls_left), in_order(dice or ())
    # Labels and points make no difference, and without them there are few patterns to cache.
    patterns = [box._replace(label="", pays=None) for box in rules.boxes if box.needs_pattern]
    return Odds(odds=tuple([_box_odds(pattern, held, throws) for pattern in patterns]))


@lru_cache(4096)
def _box_odds(pattern: Box, held: Faces, throws: int) -> BoxOdds:
    keeps, ways = keeps_of(held) if throws else (held,), _ways(pattern, throws)
    best = max(keeps, key=lambda keep: ways[ROW[keep]])
    chance = Fraction(ways[ROW[best]], _CERTAIN)
    return BoxOdds(
        category=pattern.category,
        probability=float(chance),
        fraction=f"{chance.numerator}/{chance.denominator}",
        keep_faces=best if len(keeps) > 1 else None,
    )


@cache
def _ways(pattern: Box, throws: int) -> list[int]:
    """Each keep's chance of the pattern."""
    final = np.array([pattern.qualifies(roll) * _CERTAIN for roll in ROLLS], object)
    ways: list[int] = (keep_values(final, throws) if throws else final).tolist()
    return ways
