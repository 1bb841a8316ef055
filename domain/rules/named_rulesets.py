"""The rule sets that have a name. Stored games rely on them, so none may ever change."""

from domain.rules.boxes import Box
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.ruleset import Ruleset, RulesetName

_UPPER = tuple(Box(category, category.words) for category in UPPER_FACE)

OFFICIAL = Ruleset(
    name="official",
    description="The game people know: thirteen rounds, both bonuses and a joker rule.",
    boxes=(
        Box(Category.ONES, "Aces"),
        *_UPPER[1:],
        Box(Category.THREE_OF_A_KIND, "Three of a Kind", "all_dice"),
        Box(Category.FOUR_OF_A_KIND, "Four of a Kind", "all_dice"),
        Box(Category.FULL_HOUSE, "Full House", 25, five_alike=False),
        Box(Category.SMALL_STRAIGHT, "Small Straight", 30, run="any"),
        Box(Category.LARGE_STRAIGHT, "Large Straight", 40, run="any"),
        Box(Category.YAHTZEE, "Yahtzee", 50),
        Box(Category.CHANCE, "Chance"),
    ),
    upper_bonus=35,
    upper_bonus_threshold=63,
    yahtzee_bonus=100,
    joker="forced",
)
SIMPLE = Ruleset(
    name="simple",
    description="Seven boxes. After up to three rolls, score the roll type or pass.",
    boxes=(
        OFFICIAL.box[Category.YAHTZEE],
        OFFICIAL.box[Category.FULL_HOUSE],
        OFFICIAL.box[Category.THREE_OF_A_KIND],
        OFFICIAL.box[Category.FOUR_OF_A_KIND],
        OFFICIAL.box[Category.SMALL_STRAIGHT],
        OFFICIAL.box[Category.LARGE_STRAIGHT],
        OFFICIAL.box[Category.CHANCE],
    ),
    numbered_as=OFFICIAL.categories,
    round_limit=500,
    may_score="roll_type",
    may_pass=True,
)
ONE_ROLL = Ruleset(
    name="one_roll",
    description="One round of one roll, scored in any box that the dice qualify for.",
    boxes=OFFICIAL.boxes,
    rolls_per_turn=1,
    round_limit=1,
    may_score="qualifying_box",
)
YATZY = Ruleset(
    name="yatzy",
    description="The Scandinavian game: fifteen rounds, with pairs, and 50 for the upper bonus.",
    boxes=(
        *_UPPER,
        Box(Category.ONE_PAIR, "One Pair", "matched_dice"),
        Box(Category.TWO_PAIRS, "Two Pairs", "matched_dice"),
        Box(Category.THREE_OF_A_KIND, "Three of a Kind", "matched_dice"),
        Box(Category.FOUR_OF_A_KIND, "Four of a Kind", "matched_dice"),
        Box(Category.SMALL_STRAIGHT, "Small Straight", 15, run="exact"),
        Box(Category.LARGE_STRAIGHT, "Large Straight", 20, run="exact"),
        Box(Category.FULL_HOUSE, "Full House", "all_dice", five_alike=False),
        Box(Category.CHANCE, "Chance"),
        Box(Category.YAHTZEE, "Yatzy", 50),
    ),
    upper_bonus=50,
    upper_bonus_threshold=63,
)
YACHT = Ruleset(
    name="yacht",
    description="Yahtzee's forerunner: twelve rounds, and no bonuses.",
    boxes=(
        *_UPPER,
        YATZY.box[Category.FULL_HOUSE],
        YATZY.box[Category.FOUR_OF_A_KIND],
        Box(Category.SMALL_STRAIGHT, "Little Straight", 30, run="exact"),
        Box(Category.LARGE_STRAIGHT, "Big Straight", 30, run="exact"),
        Box(Category.CHANCE, "Choice"),
        Box(Category.YAHTZEE, "Yacht", 50),
    ),
)

RULESETS: dict[RulesetName, Ruleset] = {
    rules.name: rules for rules in (OFFICIAL, SIMPLE, ONE_ROLL, YATZY, YACHT)
}
