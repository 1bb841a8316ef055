"""The categories, and the pattern that each names. What a box pays is up to its rule set."""

from enum import StrEnum

from domain.rules.dice import FACES
from domain.rules.patterns import AllAlike, AnyDice, Groups, OneFace, Pattern, Straight


class Category(StrEnum):
    """A box on a scorecard. Each rule set has some of them."""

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
    ONE_PAIR = "one_pair"
    TWO_PAIRS = "two_pairs"
    THREE_PAIRS = "three_pairs"
    FIVE_OF_A_KIND = "five_of_a_kind"
    FULL_STRAIGHT = "full_straight"
    VILLA = "villa"
    TOWER = "tower"
    DOUBLE_YAHTZEE = "double_yahtzee"

    @property
    def words(self) -> str:
        """Its label, unless a rule set has another."""
        return self.replace("_", " ").title().replace("Of A", "of a")


CATEGORIES = tuple(Category)
UPPER_BOX = dict(zip(FACES, CATEGORIES, strict=False))
UPPER_FACE = {box: face for face, box in UPPER_BOX.items()}

PATTERNS: dict[Category, Pattern] = {
    **{category: OneFace(face) for category, face in UPPER_FACE.items()},
    Category.ONE_PAIR: Groups((2,), "At least two alike"),
    Category.TWO_PAIRS: Groups((2, 2), "Two pairs of different faces"),
    Category.THREE_PAIRS: Groups((2, 2, 2), "Three pairs of different faces"),
    Category.THREE_OF_A_KIND: Groups((3,), "At least three alike"),
    Category.FOUR_OF_A_KIND: Groups((4,), "At least four alike", five_alike=True),
    Category.FIVE_OF_A_KIND: Groups((5,), "At least five alike"),
    Category.FULL_HOUSE: Groups((3, 2), "Three of one face and two of another", five_alike=False),
    Category.VILLA: Groups((3, 3), "Three of one face and three of another"),
    Category.TOWER: Groups((4, 2), "Four of one face and two of another"),
    Category.SMALL_STRAIGHT: Straight(4, (1, 2, 3, 4, 5), run="any"),
    Category.LARGE_STRAIGHT: Straight(5, (2, 3, 4, 5, 6), run="any"),
    Category.FULL_STRAIGHT: Straight(6, (1, 2, 3, 4, 5, 6)),
    Category.YAHTZEE: AllAlike(),
    Category.DOUBLE_YAHTZEE: AllAlike(needs_yahtzee=True),
    Category.CHANCE: AnyDice(),
}

JOKER_BOXES = (Category.FULL_HOUSE, Category.SMALL_STRAIGHT, Category.LARGE_STRAIGHT)
"""The boxes that a joker can fill without their pattern."""

ROLL_TYPES_BEST_FIRST = (
    Category.YAHTZEE,
    Category.FIVE_OF_A_KIND,
    Category.TOWER,
    Category.VILLA,
    Category.FOUR_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.THREE_PAIRS,
    Category.THREE_OF_A_KIND,
    Category.FULL_STRAIGHT,
    Category.LARGE_STRAIGHT,
    Category.SMALL_STRAIGHT,
    Category.TWO_PAIRS,
    Category.ONE_PAIR,
    Category.CHANCE,
)
