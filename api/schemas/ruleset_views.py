"""What answers show of categories and rule sets."""

from typing import Literal, Self

from domain.frozen import Frozen
from domain.rules.boxes import Box, DiceSum, Run
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.house_rules import jokers_of
from domain.rules.ruleset import Joker, MayScore, Ruleset, RulesetName


class CategoryInfo(Frozen):
    """A box on the scorecard."""

    category: Category
    number: int
    label: str
    section: Literal["upper", "lower"]
    description: str

    @classmethod
    def of(cls, box: Box, number: int) -> Self:
        section = "upper" if box.category in UPPER_FACE else "lower"
        shown = {"number": number, "section": section, "description": box.description}
        return cls.model_validate(box._asdict() | shown)


class BoxInfo(CategoryInfo):
    """A box on one rule set's card."""

    pays: int | DiceSum | None
    """Fixed points, or which dice are summed. Null for the upper boxes and chance."""
    run: Run | None
    """For a straight: any four or five in a row, or exactly 1-5 or 2-6."""
    five_alike: bool | None
    """For a full house: whether five alike count."""


class CategoryList(Frozen):
    """The categories, in order."""

    categories: list[CategoryInfo]


class RulesetInfo(Frozen):
    """One way to play."""

    ruleset: RulesetName
    label: str
    description: str
    categories: list[Category]
    """The card's categories, in order."""
    boxes: list[BoxInfo]
    """The same, with all that a client needs to draw and explain them."""
    rolls_per_turn: int
    max_rounds: int
    may_score: MayScore
    may_pass: bool
    upper_bonus: int | None
    """Null if there is none, as for `yahtzee_bonus`. In `house_rules` that is 0."""
    upper_bonus_threshold: int | None
    yahtzee_bonus: int | None
    """For each extra Yahtzee."""
    jokers: list[Joker]
    """The joker rules to choose from, the default first. A game may also have none."""
    has_coach: bool
    """Whether advice, review and bots are available."""

    @classmethod
    def of(cls, rules: Ruleset) -> Self:
        return cls(
            ruleset=rules.name,
            label=rules.name.replace("_", " ").capitalize(),
            description=rules.description,
            categories=list(rules.categories),
            boxes=[BoxInfo.of(box, rules.number[box.category]) for box in rules.boxes],
            rolls_per_turn=rules.rolls_per_turn,
            max_rounds=rules.max_rounds,
            may_score=rules.may_score,
            may_pass=rules.may_pass,
            upper_bonus=rules.upper_bonus or None,
            upper_bonus_threshold=rules.upper_bonus_threshold or None,
            yahtzee_bonus=rules.yahtzee_bonus or None,
            jokers=list(jokers_of(rules)),
            has_coach=rules.has_coach,
        )


class RulesetList(Frozen):
    """The rule sets, the default first."""

    rulesets: list[RulesetInfo]
