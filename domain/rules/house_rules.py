"""A named rule set with a table's own changes. Changes that make no sense are refused."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from typing_extensions import TypeAliasType

from domain.errors import InputError
from domain.rules.boxes import GROUPS, Box, DiceSum, Run
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.dice import DICE_COUNT
from domain.rules.named_rulesets import OFFICIAL, RULESETS, YATZY
from domain.rules.ruleset import Joker, Ruleset, RulesetName

MAX_ROLLS_PER_TURN = 5
MAX_PAYMENT = 1000
MAX_THRESHOLD = DICE_COUNT * sum(UPPER_FACE.values())

JokerChoice = TypeAliasType("JokerChoice", Literal["forced", "free", "none"])


class BoxRule(NamedTuple):
    """A box, and how it differs from the rule set's own. None leaves a thing as it is."""

    category: Category
    label: str | None = None
    pays: int | DiceSum | None = None
    run: Run | None = None
    five_alike: bool | None = None


class HouseRules(NamedTuple):
    """None leaves a thing as it is."""

    rolls_per_turn: int | None = None
    upper_bonus: int | None = None
    upper_bonus_threshold: int | None = None
    yahtzee_bonus: int | None = None
    boxes: tuple[BoxRule, ...] | None = None


@lru_cache(256)  # So that games under the same rules share what a rule set has worked out.
def rules_for(
    ruleset: RulesetName | None = None,
    joker: JokerChoice | None = None,
    house_rules: HouseRules | None = None,
) -> Ruleset:
    base = RULESETS[ruleset or OFFICIAL.name]
    rules = _changed(base, house_rules) if house_rules and house_rules != HouseRules() else base
    if joker is None or joker == rules.joker:
        return rules
    if joker != "none" and joker not in jokers_of(rules):
        if base.joker:
            raise InputError(
                "A joker needs the six upper boxes and yahtzee on the card.",
                "joker",
                code="conflict",
            )
        raise InputError(f"The {base.name} rules have no joker.", "joker", code="conflict")
    if joker == "none" and rules.joker and not rules.has_house_rules:
        rules = replace(rules, description=f"The {rules.name} rules, with no joker.")
    return replace(rules, joker=None if joker == "none" else joker)


def with_house_rules(rules: Ruleset, **changes: Any) -> Ruleset:
    """Marks the rules as a table's own. The changes are not checked."""
    description = f"The {rules.name} rules, with house rules."
    return replace(rules, description=description, has_house_rules=True, **changes)


def jokers_of(rules: Ruleset) -> tuple[Joker, ...]:
    """The joker rules that this card can be played with, the default first."""
    has_boxes = {*UPPER_FACE, Category.YAHTZEE} <= rules.box.keys()
    return ("forced", "free") if RULESETS[rules.name].joker and has_boxes else ()


def _changed(base: Ruleset, house: HouseRules) -> Ruleset:
    if not base.has_coach:
        takers = ", ".join(name for name, rules in RULESETS.items() if rules.has_coach)
        raise _senseless(f"House rules are for {takers}, but not for {base.name}.")
    rules = replace(
        base,
        boxes=_card(base, house.boxes) if house.boxes else base.boxes,
        rolls_per_turn=house.rolls_per_turn or base.rolls_per_turn,
    )
    bonus, threshold = _upper_bonus(rules, house)
    rules = replace(
        rules,
        upper_bonus=bonus,
        upper_bonus_threshold=threshold,
        yahtzee_bonus=_yahtzee_bonus(rules, house),
        joker=base.joker if jokers_of(rules) else None,
    )
    return base if rules == base else with_house_rules(rules)


def _card(base: Ruleset, wanted: tuple[BoxRule, ...]) -> tuple[Box, ...]:
    card: dict[Category, Box] = {}
    for place, rule in enumerate(wanted):
        category = rule.category
        if category in card:
            raise InputError(
                f"The card has {category} twice.", "house_rules", "boxes", place, code="duplicate"
            )
        box = base.box.get(category) or YATZY.box[category]
        changes = {name: value for name, value in rule._asdict().items() if value is not None}
        for name in changes:
            if getattr(box, name) is None:
                raise _senseless(f"The {category} box takes no {name}.", "boxes", place, name)
        if rule.pays == "matched_dice" and category not in GROUPS:
            detail = f"Only {', '.join(GROUPS)} can pay matched_dice."
            raise _senseless(detail, "boxes", place, "pays")
        card[category] = box._replace(**changes)
    return tuple(card.values())


def _upper_bonus(rules: Ruleset, house: HouseRules) -> tuple[int, int]:
    """The bonus and its threshold. One that cannot be won is dropped, or refused if asked for."""
    bonus = rules.upper_bonus if house.upper_bonus is None else house.upper_bonus
    if house.upper_bonus_threshold and not bonus and house.upper_bonus is None:
        detail = f"The {rules.name} rules have no upper bonus: give upper_bonus too."
        raise _senseless(detail, "upper_bonus_threshold")
    threshold = house.upper_bonus_threshold or OFFICIAL.upper_bonus_threshold
    most = DICE_COUNT * sum(UPPER_FACE.get(category, 0) for category in rules.categories)
    if bonus and threshold <= most:
        return bonus, threshold
    if bonus and (house.upper_bonus or house.upper_bonus_threshold):
        raise _senseless(
            f"The upper boxes hold {most} at most, so a bonus at {threshold} cannot be won.",
            "upper_bonus_threshold" if house.upper_bonus_threshold else "upper_bonus",
        )
    return 0, 0


def _yahtzee_bonus(rules: Ruleset, house: HouseRules) -> int:
    if house.yahtzee_bonus and not rules.yahtzee_bonus:
        raise _senseless(f"The {rules.name} rules have no extra Yahtzees.", "yahtzee_bonus")
    if Category.YAHTZEE in rules.box:
        return rules.yahtzee_bonus if house.yahtzee_bonus is None else house.yahtzee_bonus
    if house.yahtzee_bonus:
        raise _senseless("A bonus for extra Yahtzees needs yahtzee on the card.", "yahtzee_bonus")
    return 0


def _senseless(detail: str, *path: str | int) -> InputError:
    return InputError(detail, "house_rules", *path, code="conflict")
