"""A game's rules in the stored format. A named rule set needs only its name, and never changes."""

from functools import lru_cache

from domain.frozen import Frozen
from domain.rules.boxes import Box, DiceSum, Run
from domain.rules.categories import Category
from domain.rules.house_rules import rules_for, with_house_rules
from domain.rules.ruleset import Joker, Ruleset, RulesetName


class StoredBox(Frozen):
    category: Category
    label: str
    pays: int | DiceSum | None
    run: Run | None
    five_alike: bool | None


class StoredHouseRules(Frozen):
    """The rules as they came out, so that no later check of a request can refuse a stored game."""

    rolls_per_turn: int
    upper_bonus: int
    upper_bonus_threshold: int
    yahtzee_bonus: int
    boxes: tuple[StoredBox, ...]


def stored_house_rules(rules: Ruleset) -> StoredHouseRules | None:
    return _stored(rules) if rules.has_house_rules else None


@lru_cache(256)
def _stored(rules: Ruleset) -> StoredHouseRules:
    return StoredHouseRules(
        rolls_per_turn=rules.rolls_per_turn,
        upper_bonus=rules.upper_bonus,
        upper_bonus_threshold=rules.upper_bonus_threshold,
        yahtzee_bonus=rules.yahtzee_bonus,
        boxes=tuple(
            StoredBox(category=category, label=label, pays=pays, run=run, five_alike=five_alike)
            for category, label, pays, run, five_alike in rules.boxes
        ),
    )


@lru_cache(256)
def restored_rules(
    name: RulesetName, joker: Joker | None, house: StoredHouseRules | None
) -> Ruleset:
    if house is None:
        return rules_for(name, joker or "none")
    return with_house_rules(
        rules_for(name),
        joker=joker,
        rolls_per_turn=house.rolls_per_turn,
        upper_bonus=house.upper_bonus,
        upper_bonus_threshold=house.upper_bonus_threshold,
        yahtzee_bonus=house.yahtzee_bonus,
        boxes=tuple(Box(b.category, b.label, b.pays, b.run, b.five_alike) for b in house.boxes),
    )
