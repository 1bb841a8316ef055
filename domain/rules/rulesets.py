"""A rule set is one frozen value. Engine, options, solver and bots read it, never its name."""

from dataclasses import dataclass, replace
from typing import Literal

from typing_extensions import TypeAliasType

from domain.rules.categories import CATEGORIES, Category

RulesetName = TypeAliasType("RulesetName", Literal["official", "simple", "one_roll"])
Joker = TypeAliasType("Joker", Literal["forced", "free"])
MayScore = TypeAliasType("MayScore", Literal["any_open_box", "roll_type", "qualifying_box"])


# Compared by identity, which makes a rule set a cheap cache key.
@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Ruleset:
    name: RulesetName
    description: str
    boxes: tuple[Category, ...]
    rolls_per_turn: int
    max_rounds: int
    may_score: MayScore
    may_pass: bool = False
    upper_bonus: int = 0
    upper_bonus_threshold: int = 0
    yahtzee_bonus: int = 0
    joker: Joker | None = None
    has_coach: bool = False


OFFICIAL = Ruleset(
    name="official",
    description="The game people know: thirteen rounds, both bonuses and a joker rule.",
    boxes=CATEGORIES,
    rolls_per_turn=3,
    max_rounds=13,
    may_score="any_open_box",
    upper_bonus=35,
    upper_bonus_threshold=63,
    yahtzee_bonus=100,
    joker="forced",
    has_coach=True,
)
OFFICIAL_FREE_JOKER = replace(OFFICIAL, joker="free")
SIMPLE = Ruleset(
    name="simple",
    description="Seven boxes. After up to three rolls, score the roll type or pass.",
    boxes=(
        Category.YAHTZEE,
        Category.FULL_HOUSE,
        Category.THREE_OF_A_KIND,
        Category.FOUR_OF_A_KIND,
        Category.SMALL_STRAIGHT,
        Category.LARGE_STRAIGHT,
        Category.CHANCE,
    ),
    rolls_per_turn=3,
    max_rounds=500,
    may_score="roll_type",
    may_pass=True,
)
ONE_ROLL = Ruleset(
    name="one_roll",
    description="One round of one roll, scored in any box that the dice qualify for.",
    boxes=CATEGORIES,
    rolls_per_turn=1,
    max_rounds=1,
    may_score="qualifying_box",
)

DEFAULTS: dict[RulesetName, Ruleset] = {rules.name: rules for rules in (OFFICIAL, SIMPLE, ONE_ROLL)}
VARIANTS: dict[tuple[RulesetName, Joker | None], Ruleset] = {
    (rules.name, rules.joker): rules for rules in (*DEFAULTS.values(), OFFICIAL_FREE_JOKER)
}
