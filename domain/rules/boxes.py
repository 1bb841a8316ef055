"""One box of a card: which dice qualify for it, and for how many points."""

from typing import Literal, NamedTuple

from typing_extensions import TypeAliasType

from domain.rules.categories import STRAIGHTS, UPPER_FACE, Category
from domain.rules.dice import DICE_COUNT, FACES, Dice

DiceSum = TypeAliasType("DiceSum", Literal["all_dice", "matched_dice"])
Run = TypeAliasType("Run", Literal["any", "exact"])

GROUPS = {
    Category.ONE_PAIR: (1, 2),
    Category.TWO_PAIRS: (2, 2),
    Category.THREE_OF_A_KIND: (1, 3),
    Category.FOUR_OF_A_KIND: (1, 4),
}
"""The pairs and kinds: how many different faces each needs, and how many dice of each face."""

_RUN_LENGTH = {Category.SMALL_STRAIGHT: 4, Category.LARGE_STRAIGHT: 5}
_EXACT_RUN = {Category.SMALL_STRAIGHT: {1, 2, 3, 4, 5}, Category.LARGE_STRAIGHT: {2, 3, 4, 5, 6}}
_PATTERNS = {
    Category.ONE_PAIR: "At least two alike",
    Category.TWO_PAIRS: "Two pairs of different faces",
    Category.THREE_OF_A_KIND: "At least three alike",
    Category.FOUR_OF_A_KIND: "At least four alike",
    Category.FULL_HOUSE: "Three of one face and two of another",
    Category.SMALL_STRAIGHT: "Four faces in a row",
    Category.LARGE_STRAIGHT: "Five faces in a row",
    Category.YAHTZEE: "Five alike",
    Category.CHANCE: "Any dice",
}
_MATCHED_DICE = {
    Category.ONE_PAIR: "the highest pair",
    Category.TWO_PAIRS: "those four",
    Category.THREE_OF_A_KIND: "three of them",
    Category.FOUR_OF_A_KIND: "four of them",
}


class Box(NamedTuple):
    category: Category
    label: str
    pays: int | DiceSum | None = None
    """None for the upper boxes and chance, which have only one way to pay."""
    run: Run | None = None
    """For a straight."""
    five_alike: bool | None = None
    """For a full house: whether five alike count as one."""

    @property
    def needs_pattern(self) -> bool:
        return self.pays is not None

    @property
    def description(self) -> str:
        if face := UPPER_FACE.get(self.category):
            return f"The sum of the dice that show {face}."
        pattern = _PATTERNS[self.category]
        if self.run == "exact":
            pattern = f"Exactly {' '.join(map(str, sorted(_EXACT_RUN[self.category])))}"
        elif self.five_alike:
            pattern += ", or five alike"
        if isinstance(self.pays, int):
            return f"{pattern}: {self.pays} point{'s' * (self.pays > 1)}."
        summed = _MATCHED_DICE[self.category] if self.pays == "matched_dice" else "all five"
        return f"{pattern}: the sum of {summed}."

    def qualifies(self, dice: Dice) -> bool:
        category, faces = self.category, set(dice)
        if category in GROUPS:
            return bool(self._matched_sum(dice))
        if self.run == "exact":
            return faces == _EXACT_RUN[category]
        if category in STRAIGHTS:
            return any(faces.issuperset(range(f, f + _RUN_LENGTH[category])) for f in faces)
        counts = set(map(dice.count, faces))
        if category is Category.FULL_HOUSE:
            return counts == {2, 3} or bool(self.five_alike and counts == {DICE_COUNT})
        return category is not Category.YAHTZEE or counts == {DICE_COUNT}

    def payment(self, dice: Dice) -> int:
        """What the box pays for these dice, supposing that they qualify."""
        if face := UPPER_FACE.get(self.category):
            return face * dice.count(face)
        if isinstance(self.pays, int):
            return self.pays
        return self._matched_sum(dice) if self.pays == "matched_dice" else sum(dice)

    def _matched_sum(self, dice: Dice) -> int:
        """Of the highest faces that make the box's groups, or 0 if too few do."""
        groups, size = GROUPS[self.category]
        faces = [face for face in FACES if dice.count(face) >= size]
        return size * sum(faces[-groups:]) if len(faces) >= groups else 0
