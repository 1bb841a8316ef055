"""The names of the boxes. What a box needs and pays is its rule set's business."""

from enum import StrEnum

from domain.rules.dice import FACES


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

    @property
    def words(self) -> str:
        """Its label, unless a rule set has another."""
        return self.replace("_", " ").title().replace("Of A", "of a")


CATEGORIES = tuple(Category)
UPPER_BOX = dict(zip(FACES, CATEGORIES, strict=False))
UPPER_FACE = {box: face for face, box in UPPER_BOX.items()}
STRAIGHTS = (Category.SMALL_STRAIGHT, Category.LARGE_STRAIGHT)
ROLL_TYPES_BEST_FIRST = (
    Category.YAHTZEE,
    Category.FOUR_OF_A_KIND,
    Category.FULL_HOUSE,
    Category.THREE_OF_A_KIND,
    Category.LARGE_STRAIGHT,
    Category.SMALL_STRAIGHT,
    Category.TWO_PAIRS,
    Category.ONE_PAIR,
    Category.CHANCE,
)
