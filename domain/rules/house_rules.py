"""A named rule set with a table's own changes. Changes that make no sense are rejected."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from typing_extensions import TypeAliasType

from domain.errors import InputCode, InputError
from domain.rules.boxes import Box, BoxRule
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.dice import FACES, MAX_DICE, NUMBER_WORDS, all_rolls
from domain.rules.named_rulesets import OFFICIAL, RULESETS, SPARE_BOXES
from domain.rules.patterns import Groups, Straight
from domain.rules.ruleset import Joker, Order, Ruleset, RulesetName

MAX_ROLLS_PER_TURN = 5
MAX_PAYMENT = 1000
MAX_THRESHOLD = MAX_DICE * sum(FACES)
MAX_BOXES = 24
MAX_CELLS = 45
MAX_COLUMNS = 4
MAX_MULTIPLIER = 10
MAX_SAVED_ROLLS = (MAX_ROLLS_PER_TURN - 1) * MAX_CELLS

JokerChoice = TypeAliasType("JokerChoice", Literal["forced", "free", "none"])

_JOKER_CARD = "five dice, one column, the six upper boxes and yahtzee"


class HouseRules(NamedTuple):
    """Each field changes the rule set's field of that name. None leaves it as it is."""

    rolls_per_turn: int | None = None
    upper_bonus: int | None = None
    upper_bonus_threshold: int | None = None
    yahtzee_bonus: int | None = None
    boxes: tuple[BoxRule, ...] | None = None
    dice_count: int | None = None
    columns: tuple[int, ...] | None = None
    order: Order | None = None
    saved_rolls: bool | None = None


@lru_cache(256)  # So that games under the same rules share what a rule set has worked out.
def rules_for(
    ruleset: RulesetName | None = None,
    joker: JokerChoice | None = None,
    house_rules: HouseRules | None = None,
) -> Ruleset:
    base = RULESETS[ruleset or OFFICIAL.name]
    rules = _changed(base, house_rules) if house_rules and house_rules != HouseRules() else base
    wanted = rules.joker if joker is None else None if joker == "none" else joker
    if wanted == rules.joker:
        return rules
    if wanted and not base.fills_a_cell_each_turn:
        raise InputError(f"The {base.name} rules have no joker.", "joker", code="conflict")
    if wanted and not _takes_joker(rules):
        raise InputError(f"A joker needs a card of {_JOKER_CARD}.", "joker", code="conflict")
    if bool(wanted) != bool(rules.joker) and not rules.has_house_rules:
        description = f"The {rules.name} rules, with {'a' if wanted else 'no'} joker."
        rules = replace(rules, description=description)
    return replace(rules, joker=wanted)


def house_rules_of(rules: Ruleset) -> HouseRules:
    """Every switch as these rules have it. `with_house_rules` makes the rules from them again."""
    switches = {name: getattr(rules, name) for name in HouseRules._fields}
    return HouseRules(**switches)._replace(boxes=tuple(box.rule for box in rules.boxes))


def with_house_rules(base: Ruleset, house: HouseRules) -> Ruleset:
    """The changes are made as they are, without a check."""
    changes: dict[str, Any] = {
        n: value for n, value in house._asdict().items() if value is not None
    }
    if house.boxes:
        changes["boxes"] = tuple(_box_for(base, box).changed(**box.switches) for box in house.boxes)
    description = f"The {base.name} rules, with house rules."
    return replace(base, description=description, has_house_rules=True, **changes)


def jokers_of(rules: Ruleset) -> tuple[Joker, ...]:
    """The joker rules to offer for a card that is played with one, or usually is."""
    is_usual = rules.joker or RULESETS[rules.name].joker
    return ("forced", "free") if is_usual and _takes_joker(rules) else ()


def _takes_extra_yahtzees(rules: Ruleset) -> bool:
    return rules.dice_count == 5 and len(rules.columns) == 1 and Category.YAHTZEE in rules.box


def _takes_joker(rules: Ruleset) -> bool:
    return _takes_extra_yahtzees(rules) and UPPER_FACE.keys() <= rules.box.keys()


def _box_for(base: Ruleset, rule: BoxRule) -> Box:
    return base.box.get(rule.category) or SPARE_BOXES[rule.category]


def _changed(base: Ruleset, house: HouseRules) -> Ruleset:
    if not base.fills_a_cell_each_turn:
        takers = ", ".join(name for name, rules in RULESETS.items() if rules.fills_a_cell_each_turn)
        raise _conflict(f"House rules are for {takers}, but not for {base.name}.")
    house = _resolve_five_of_a_kind(base, house)
    _check_switches(base, house.boxes or ())
    rules = with_house_rules(base, house)
    _check_card(rules, house)
    bonus, threshold = _upper_bonus(rules, house)
    rules = replace(
        rules,
        upper_bonus=bonus,
        upper_bonus_threshold=threshold,
        yahtzee_bonus=_yahtzee_bonus(rules, house),
        joker=base.joker if _takes_joker(rules) else None,
    )
    is_unchanged = house_rules_of(rules) == house_rules_of(base)
    return base if is_unchanged else rules


def _resolve_five_of_a_kind(base: Ruleset, house: HouseRules) -> HouseRules:
    """With five dice it is another name for yahtzee, unless the request shows otherwise."""
    boxes = house.boxes or ()
    if house.dice_count or base.dice_count != 5 or Category.YAHTZEE in [b.category for b in boxes]:
        return house
    renamed = tuple(
        box._replace(category=Category.YAHTZEE) if box.category is Category.FIVE_OF_A_KIND else box
        for box in boxes
    )
    return house._replace(boxes=renamed or None)


def _check_switches(base: Ruleset, boxes: tuple[BoxRule, ...]) -> None:
    for place, rule in enumerate(boxes):
        category, box = rule.category, _box_for(base, rule)
        if category in [earlier.category for earlier in boxes[:place]]:
            raise _conflict(f"The card has {category} twice.", "boxes", place, code="duplicate")
        for name in rule.switches:
            if name not in box.rule.switches:
                raise _conflict(f"The {category} box takes no {name}.", "boxes", place, name)
        if rule.pays == "matched_dice" and not isinstance(box.pattern, Groups):
            detail = "Only pairs, kinds and other groups of equal dice can pay matched_dice."
            raise _conflict(detail, "boxes", place, "pays")
        if rule.run == "ace_high" and not (
            isinstance(box.pattern, Straight) and box.pattern.takes_ace_high
        ):
            raise _conflict("Only large_straight can be ace_high.", "boxes", place, "run")


def _check_card(rules: Ruleset, house: HouseRules) -> None:
    """Points at the box if the request lists the boxes, and else at the switch that it changed."""
    if len(rules.cells) > MAX_CELLS:
        raise _conflict(
            f"A card has at most {MAX_CELLS} boxes in all, but {len(rules.columns)} columns of "
            f"{len(rules.boxes)} make {len(rules.cells)}. Use fewer columns or fewer boxes.",
            "columns" if house.columns else "boxes",
        )
    for place, box in enumerate(rules.boxes):
        if not any(map(box.qualifies, all_rolls(rules.dice_count))):
            raise _conflict(
                f"{NUMBER_WORDS[rules.dice_count].capitalize()} dice cannot make {box.label}. "
                "Use more dice, or give boxes without it.",
                *(("boxes", place) if house.boxes else ("dice_count",)),
            )
        earlier = rules.categories[:place] if rules.order == "down" else rules.categories
        if box.needs_yahtzee and Category.YAHTZEE not in earlier:
            where = "before it" if rules.order == "down" else "too"
            raise _conflict(f"{box.label} needs yahtzee on the card {where}.", "boxes", place)
        if box.needs_yahtzee and len(rules.columns) > 1:
            raise _conflict(f"{box.label} needs a card of one column.", "boxes", place)
        if box.first_roll_bonus and rules.saved_rolls:
            is_asked_for = house.boxes and house.boxes[place].first_roll_bonus
            raise _conflict(
                f"Saved rolls do not go with the first-roll bonus of {box.label}. "
                "Turn saved_rolls off, or set first_roll_bonus to 0.",
                *(("boxes", place, "first_roll_bonus") if is_asked_for else ("saved_rolls",)),
            )


def _upper_bonus(rules: Ruleset, house: HouseRules) -> tuple[int, int]:
    """The bonus and its threshold. One that cannot be won is dropped, or rejected if asked for."""
    bonus, asked_threshold = rules.upper_bonus, house.upper_bonus_threshold or 0
    if asked_threshold > (highest := rules.dice_count * sum(FACES)):
        detail = f"With {rules.dice_count} dice the threshold is 1 to {highest}."
        raise _conflict(detail, "upper_bonus_threshold", code="out_of_range")
    if asked_threshold and not bonus and house.upper_bonus is None:
        detail = f"The {rules.name} rules have no upper bonus: give upper_bonus too."
        raise _conflict(detail, "upper_bonus_threshold")
    threshold = rules.upper_bonus_threshold or OFFICIAL.upper_bonus_threshold
    most = rules.dice_count * sum(UPPER_FACE.get(category, 0) for category in rules.categories)
    if bonus and threshold <= most:
        return bonus, threshold
    if bonus and (house.upper_bonus or asked_threshold):
        raise _conflict(
            f"The upper boxes hold {most} at most, so a bonus at {threshold} cannot be won.",
            "upper_bonus_threshold" if asked_threshold else "upper_bonus",
        )
    return 0, 0


def _yahtzee_bonus(rules: Ruleset, house: HouseRules) -> int:
    """As for the upper bonus, one that cannot be won is dropped, or rejected if asked for."""
    if _takes_extra_yahtzees(rules):
        return rules.yahtzee_bonus
    if house.yahtzee_bonus:
        detail = "A bonus for extra Yahtzees needs a card of five dice, one column and yahtzee."
        raise _conflict(detail, "yahtzee_bonus")
    return 0


def _conflict(detail: str, *path: str | int, code: InputCode = "conflict") -> InputError:
    return InputError(detail, "house_rules", *path, code=code)
