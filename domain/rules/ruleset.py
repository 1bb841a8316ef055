"""A rule set is one frozen value. Engine, parser, solver and bots read it, never its name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from typing_extensions import TypeAliasType

from domain.rules.boxes import Box
from domain.rules.categories import CATEGORIES, ROLL_TYPES_BEST_FIRST, Category
from domain.rules.dice import Dice, in_order

RulesetName = TypeAliasType(
    "RulesetName", Literal["official", "simple", "one_roll", "yatzy", "yacht"]
)
Joker = TypeAliasType("Joker", Literal["forced", "free"])
MayScore = TypeAliasType("MayScore", Literal["any_open_box", "roll_type", "qualifying_box"])


class ScoredRoll(NamedTuple):
    """A roll on an empty card, where no joker applies."""

    roll_type: Category
    points: Mapping[Category, int]
    """For each box that the dice qualify for."""


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    name: RulesetName
    description: str
    boxes: tuple[Box, ...]
    rolls_per_turn: int = 3
    round_limit: int | None = None
    """None if there is a round for each box."""
    may_score: MayScore = "any_open_box"
    may_pass: bool = False
    upper_bonus: int = 0
    upper_bonus_threshold: int = 0
    yahtzee_bonus: int = 0
    joker: Joker | None = None
    numbered_as: tuple[Category, ...] | None = None
    """The categories that 1, 2, 3 and so on stand for, if not the card's own."""
    has_house_rules: bool = False

    @cached_property
    def box(self) -> Mapping[Category, Box]:
        return {box.category: box for box in self.boxes}

    @cached_property
    def categories(self) -> tuple[Category, ...]:
        return tuple(self.box)

    @cached_property
    def number(self) -> Mapping[Category, int]:
        return {box: n for n, box in enumerate(self.numbered_as or self.categories, start=1)}

    @cached_property
    def max_rounds(self) -> int:
        return self.round_limit or len(self.boxes)

    @property
    def has_coach(self) -> bool:
        """The coach needs a game in which each turn fills any one box, until the card is full."""
        return self.may_score == "any_open_box" and not self.may_pass and not self.round_limit

    @cached_property
    def essentials(self) -> "Ruleset":
        """Equal for all rule sets that play alike, whatever their names, labels and order."""
        boxes = [self.box[each]._replace(label="") for each in CATEGORIES if each in self.box]
        return replace(
            self, name="official", description="", boxes=tuple(boxes), has_house_rules=False
        )

    def label(self, category: Category) -> str:
        return self.box[category].label if category in self.box else category.words

    def scored(self, dice: Dice) -> ScoredRoll:
        roll = in_order(dice)
        if roll not in self._scored_rolls:
            points = {box.category: box.payment(roll) for box in self.boxes if box.qualifies(roll)}
            roll_type = next(
                (box for box in ROLL_TYPES_BEST_FIRST if box in points), Category.CHANCE
            )
            self._scored_rolls[roll] = ScoredRoll(roll_type, points)
        return self._scored_rolls[roll]

    @cached_property
    def _scored_rolls(self) -> dict[Dice, ScoredRoll]:
        return {}

    def __hash__(self) -> int:
        return self._hash  # Rule sets are the keys of caches, and have many fields.

    @cached_property
    def _hash(self) -> int:
        return hash(self._values())

    def _values(self) -> tuple[object, ...]:
        return tuple([getattr(self, field.name) for field in fields(self)])

    def __reduce__(self) -> tuple[Callable[..., "Ruleset"], tuple[object, ...]]:
        """A pickle leaves out what is cached, and equal pickles share one copy that has it."""
        return _unpickled, self._values()


@lru_cache(256)
def _unpickled(*values: Any) -> Ruleset:
    names = [field.name for field in fields(Ruleset)]
    return Ruleset(**dict(zip(names, values, strict=True)))
