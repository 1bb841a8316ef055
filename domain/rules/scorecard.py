"""One player's card: its totals, and where a roll may go on it."""

from collections.abc import Container, Mapping
from functools import lru_cache
from typing import NamedTuple

from domain.errors import RuleError
from domain.frozen import Frozen
from domain.rules.categories import STRAIGHTS, UPPER_BOX, UPPER_FACE, Category
from domain.rules.dice import DICE_COUNT, Dice, in_order, show
from domain.rules.ruleset import Ruleset


class ScoreOption(Frozen):
    """A box that may be scored now, with any joker applied."""

    category: Category
    points: int
    bonus: int
    """What this choice adds in upper and Yahtzee bonuses."""


@lru_cache(4096)  # A rule set has a few hundred.
def _option(category: Category, points: int, bonus: int) -> ScoreOption:
    return ScoreOption(category=category, points=points, bonus=bonus)


class Scorecard(NamedTuple):
    filled: Mapping[Category, int] = {}
    yahtzee_bonus: int = 0

    @property
    def upper_subtotal(self) -> int:
        return sum(filter(None, map(self.filled.get, UPPER_FACE)))

    def total(self, rules: Ruleset) -> int:
        bonuses = upper_bonus(rules, self.upper_subtotal) + self.yahtzee_bonus
        return sum(self.filled.values()) + bonuses

    def scores(self, rules: Ruleset) -> dict[Category, int | None]:
        """Every box in the card's order, with None for an open one."""
        return {**dict.fromkeys(rules.categories), **self.filled}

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
        label = rules.label(category)
        if category in self.filled:
            raise RuleError(
                "category_filled",
                f"The {label} category is already filled, with {self.filled[category]}.",
            )
        legal = placements(rules, self.filled, dice)
        if category in legal:
            return self._with_bonuses(rules, dice, {category: legal[category]})[0]
        require_on_card(rules, category)
        if rules.joker and is_extra_yahtzee(self.filled, dice):
            boxes = " or ".join(map(rules.label, legal))
            raise RuleError("joker_forced", f"This extra Yahtzee must be scored in {boxes}.")
        raise RuleError(
            "category_not_legal",
            f"The {label} category is not legal for this roll: {show(in_order(dice))}.",
        )

    def fill(self, rules: Ruleset, dice: Dice, category: Category, points: int) -> "Scorecard":
        return self.written(
            category, points, self.yahtzee_bonus + self.extra_yahtzee_bonus(rules, dice)
        )

    def written(self, category: Category, points: int, yahtzee_bonus: int) -> "Scorecard":
        return Scorecard(filled={**self.filled, category: points}, yahtzee_bonus=yahtzee_bonus)

    def _with_bonuses(
        self, rules: Ruleset, dice: Dice, legal: Mapping[Category, int]
    ) -> list[ScoreOption]:
        extra = self.extra_yahtzee_bonus(rules, dice)
        missing = rules.upper_bonus_threshold - self.upper_subtotal
        with_upper = extra + rules.upper_bonus
        return [
            _option(
                box, points, with_upper if 0 < missing <= points and box in UPPER_FACE else extra
            )
            for box, points in legal.items()
        ]


def upper_bonus(rules: Ruleset, upper_subtotal: int) -> int:
    return rules.upper_bonus if upper_subtotal >= rules.upper_bonus_threshold else 0


def is_extra_yahtzee(filled: Container[Category], dice: Dice) -> bool:
    return dice.count(dice[0]) == DICE_COUNT and Category.YAHTZEE in filled


def placements(rules: Ruleset, filled: Container[Category], dice: Dice) -> dict[Category, int]:
    """Every box these dice may be scored in, with its points, in the card's order."""
    open_boxes = [box for box in rules.categories if box not in filled]
    if rules.joker and is_extra_yahtzee(filled, dice):
        return _joker_placements(rules, open_boxes, dice)
    roll_type, points = rules.scored(dice)
    match rules.may_score:
        case "any_open_box":
            return {box: points.get(box, 0) for box in open_boxes}
        case "qualifying_box":
            return {box: points[box] for box in open_boxes if box in points}
        case "roll_type":
            return {box: points[box] for box in open_boxes if box is roll_type}


def require_on_card(rules: Ruleset, category: Category) -> None:
    if category not in rules.box:
        raise RuleError("category_not_legal", not_on_card(rules, category))


def not_on_card(rules: Ruleset, name: str) -> str:
    choices = ", ".join(f"{rules.number[box]} {box}" for box in rules.categories)
    return f"This card has no category {name}. Choose by number, name or label: {choices}."


def _joker_placements(
    rules: Ruleset, open_boxes: list[Category], dice: Dice
) -> dict[Category, int]:
    own_box = UPPER_BOX[dice[0]]
    own_box_open = own_box in open_boxes
    if rules.joker == "forced":
        lower_boxes = [box for box in open_boxes if box not in UPPER_FACE]
        open_boxes = [own_box] if own_box_open else lower_boxes or open_boxes
    # Five alike count as a full house and as either straight only once their own box is filled.
    wild = () if own_box_open else (Category.FULL_HOUSE, *STRAIGHTS)
    points = rules.scored(dice).points
    return {
        box: rules.box[box].payment(dice) if box in wild else points.get(box, 0)
        for box in open_boxes
    }
