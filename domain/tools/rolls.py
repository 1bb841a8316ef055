"""What a roll is worth outside any game."""

from domain.frozen import Frozen
from domain.rules.categories import CATEGORIES, Category, points, qualifies, roll_type
from domain.rules.dice import Dice, in_order


class CategoryScore(Frozen):
    """What a roll is worth in one box, on an empty card."""

    category: Category
    number: int
    label: str
    qualifies: bool
    """Whether the dice show the box's pattern. Always true for the upper boxes and chance."""
    points: int


class ClassifiedRoll(Frozen):
    """Five dice, classified."""

    dice: Dice
    sorted: Dice
    roll_type: Category
    label: str
    points: int
    """What the roll type's box pays."""
    categories: list[CategoryScore]


def category_score(dice: Dice, category: Category) -> CategoryScore:
    return CategoryScore(
        category=category,
        number=category.number,
        label=category.label,
        qualifies=qualifies(category, dice),
        points=points(category, dice),
    )


def classified(dice: Dice) -> ClassifiedRoll:
    kind = roll_type(dice)
    return ClassifiedRoll(
        dice=dice,
        sorted=in_order(dice),
        roll_type=kind,
        label=kind.label,
        points=points(kind, dice),
        categories=[category_score(dice, box) for box in CATEGORIES],
    )
