"""One player's card: its totals, and where a roll may go on it."""

from collections.abc import Container, Mapping
from functools import cache

from domain.errors import RuleError
from domain.frozen import Frozen
from domain.rules.categories import (
    FIXED_POINTS,
    UPPER_BOX,
    UPPER_FACE,
    Category,
    full_points,
    qualifying_points,
    roll_type,
)
from domain.rules.dice import DICE_COUNT, Dice, in_order, show
from domain.rules.rulesets import Ruleset


class ScoreOption(Frozen):
    """A box that may be scored now, with any joker applied."""

    category: Category
    points: int
    bonus: int
    """What this choice adds in upper and Yahtzee bonuses."""


@cache  # Only a few hundred can occur.
def _option(category: Category, points: int, bonus: int) -> ScoreOption:
    return ScoreOption(category=category, points=points, bonus=bonus)


class Scorecard(Frozen):
    filled: Mapping[Category, int] = {}
    yahtzee_bonus: int = 0

    @property
    def upper_subtotal(self) -> int:
        return sum([points for box, points in self.filled.items() if box in UPPER_FACE])

    def total(self, rules: Ruleset) -> int:
        bonuses = upper_bonus(rules, self.upper_subtotal) + self.yahtzee_bonus
        return sum(self.filled.values()) + bonuses

    def is_full(self, rules: Ruleset) -> bool:
        return len(self.filled) == len(rules.boxes)

    def extra_yahtzee_bonus(self, rules: Ruleset, dice: Dice) -> int:
        """What these dice earn wherever they are scored. A scratched Yahtzee box earns nothing."""
        extra = is_extra_yahtzee(self.filled, dice) and self.filled[Category.YAHTZEE] > 0
        return rules.yahtzee_bonus if extra else 0

    def options(self, rules: Ruleset, dice: Dice) -> list[ScoreOption]:
        return self._with_bonuses(rules, dice, placements(rules, self.filled, dice))

    def option(self, rules: Ruleset, dice: Dice, category: Category) -> ScoreOption:
        """The option for one box, or the reason why it is not among the options."""
        if category in self.filled:
            raise RuleError(
                "category_filled",
                f"The {category.label} category is already filled, with {self.filled[category]}.",
            )
        legal = placements(rules, self.filled, dice)
        if category in legal:
            return self._with_bonuses(rules, dice, {category: legal[category]})[0]
        if category not in rules.boxes:
            raise RuleError(
                "category_not_legal", f"The {rules.name} rules have no {category.label} category."
            )
        if rules.joker and is_extra_yahtzee(self.filled, dice):
            boxes = " or ".join(box.label for box in legal)
            raise RuleError("joker_forced", f"This extra Yahtzee must be scored in {boxes}.")
        raise RuleError(
            "category_not_legal",
            f"The {category.label} category is not legal for this roll: {show(in_order(dice))}.",
        )

    def fill(self, rules: Ruleset, dice: Dice, category: Category, points: int) -> "Scorecard":
        return self.replace(
            filled={**self.filled, category: points},
            yahtzee_bonus=self.yahtzee_bonus + self.extra_yahtzee_bonus(rules, dice),
        )

    def _with_bonuses(
        self, rules: Ruleset, dice: Dice, legal: Mapping[Category, int]
    ) -> list[ScoreOption]:
        extra = self.extra_yahtzee_bonus(rules, dice)
        subtotal = self.upper_subtotal
        earned = upper_bonus(rules, subtotal)
        return [
            _option(box, points, extra + upper_bonus(rules, subtotal + points) - earned)
            if box in UPPER_FACE
            else _option(box, points, extra)
            for box, points in legal.items()
        ]


def upper_bonus(rules: Ruleset, upper_subtotal: int) -> int:
    return rules.upper_bonus if upper_subtotal >= rules.upper_bonus_threshold else 0


def is_extra_yahtzee(filled: Container[Category], dice: Dice) -> bool:
    return dice.count(dice[0]) == DICE_COUNT and Category.YAHTZEE in filled


def placements(rules: Ruleset, filled: Container[Category], dice: Dice) -> dict[Category, int]:
    """Every box these dice may be scored in, with its points, in the card's order."""
    open_boxes = [box for box in rules.boxes if box not in filled]
    if rules.joker and is_extra_yahtzee(filled, dice):
        return _joker_placements(rules, open_boxes, dice)
    points = qualifying_points(dice)
    match rules.may_score:
        case "any_open_box":
            return {box: points.get(box, 0) for box in open_boxes}
        case "qualifying_box":
            return {box: points[box] for box in open_boxes if box in points}
        case "roll_type":
            return {box: points[box] for box in open_boxes if box is roll_type(dice)}


def _joker_placements(
    rules: Ruleset, open_boxes: list[Category], dice: Dice
) -> dict[Category, int]:
    own_box = UPPER_BOX[dice[0]]
    own_box_open = own_box in open_boxes
    if rules.joker == "forced":
        lower_boxes = [box for box in open_boxes if box not in UPPER_FACE]
        open_boxes = [own_box] if own_box_open else lower_boxes or open_boxes
    # Five alike count as a full house and as either straight only once their own box is filled.
    return {
        box: 0 if own_box_open and box in FIXED_POINTS else full_points(box, dice)
        for box in open_boxes
    }
