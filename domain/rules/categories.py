"""The thirteen boxes: which dice qualify for each, and for how many points."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache

from domain.rules.dice import DICE_COUNT, FACES, Dice, in_order


class Category(StrEnum):
    """A box on the scorecard. The order gives their numbers, 1 to 13."""

    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_OF_A_KIND = "three_of_a_kind"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    SMALL_STRAIGHT = "small_straight"
    LARGE_STRAIGHT = "large_straight"
    YAHTZEE = "yahtzee"
    CHANCE = "chance"

    @property
    def number(self) -> int:
        return CATEGORIES.index(self) + 1

    @property
    def label(self) -> str:
        return _IRREGULAR_LABELS.get(self) or self.replace("_", " ").title()

    @property
    def description(self) -> str:
        if face := UPPER_FACE.get(self):
            return f"The sum of the dice that show {face}."
        pays = f"{FIXED_POINTS[self]} points" if self in FIXED_POINTS else "the sum of all five"
        return f"{_PATTERNS[self]}: {pays}."


_IRREGULAR_LABELS = {
    Category.ONES: "Aces",
    Category.THREE_OF_A_KIND: "Three of a Kind",
    Category.FOUR_OF_A_KIND: "Four of a Kind",
}
_PATTERNS = {
    Category.THREE_OF_A_KIND: "At least three alike",
    Category.FOUR_OF_A_KIND: "At least four alike",
    Category.FULL_HOUSE: "Three of one face and two of another",
    Category.SMALL_STRAIGHT: "Four faces in a row",
    Category.LARGE_STRAIGHT: "Five faces in a row",
    Category.YAHTZEE: "Five alike",
    Category.CHANCE: "Any dice",
}
CATEGORIES = tuple(Category)
UPPER_BOX = dict(zip(FACES, CATEGORIES, strict=False))
UPPER_FACE = {box: face for face, box in UPPER_BOX.items()}
FIXED_POINTS = {
    Category.FULL_HOUSE: 25,
    Category.SMALL_STRAIGHT: 30,
    Category.LARGE_STRAIGHT: 40,
    Category.YAHTZEE: 50,
}
ROLL_TYPES_BEST_FIRST = (
    Category.YAHTZEE,
    Category.FOUR_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.THREE_OF_A_KIND,
    Category.LARGE_STRAIGHT,
    Category.SMALL_STRAIGHT,
    Category.CHANCE,
)


def full_points(category: Category, dice: Dice) -> int:
    """What the box pays for these dice, supposing that they qualify."""
    if face := UPPER_FACE.get(category):
        return face * dice.count(face)
    return FIXED_POINTS.get(category, sum(dice))


def qualifying_points(dice: Dice) -> Mapping[Category, int]:
    """The boxes these dice qualify for, with their points. No joker applies here."""
    return _qualifying_points(in_order(dice))


def qualifies(category: Category, dice: Dice) -> bool:
    return category in qualifying_points(dice)


def points(category: Category, dice: Dice) -> int:
    return qualifying_points(dice).get(category, 0)


@cache
def roll_type(dice: Dice) -> Category:
    return next(box for box in ROLL_TYPES_BEST_FIRST if qualifies(box, dice))


@cache
def _qualifying_points(dice: Dice) -> Mapping[Category, int]:
    group_sizes = {dice.count(face) for face in dice}
    shows_pattern = {
        Category.THREE_OF_A_KIND: max(group_sizes) >= 3,
        Category.FOUR_OF_A_KIND: max(group_sizes) >= 4,
        Category.FULL_HOUSE: group_sizes == {2, 3},
        Category.SMALL_STRAIGHT: _has_run(dice, 4),
        Category.LARGE_STRAIGHT: _has_run(dice, 5),
        Category.YAHTZEE: group_sizes == {DICE_COUNT},
    }
    return {box: full_points(box, dice) for box in CATEGORIES if shows_pattern.get(box, True)}


def _has_run(dice: Dice, length: int) -> bool:
    return any(all(start + step in dice for step in range(length)) for start in dice)
