"""The choice of rules. `rules_for` checks later that the parts make sense together."""

from contextlib import suppress

from domain.errors import InputError
from domain.parsing.categories import common_category, name_key, read_category_name
from domain.parsing.json_schema import any_of
from domain.parsing.readers import accepts, list_of, object_of
from domain.parsing.scalars import choice, read_name, read_yes_or_no, whole_number
from domain.parsing.text import quote
from domain.rules.boxes import DiceSum, Run
from domain.rules.categories import CATEGORIES
from domain.rules.house_rules import (
    MAX_PAYMENT,
    MAX_ROLLS_PER_TURN,
    MAX_THRESHOLD,
    BoxRule,
    HouseRules,
    JokerChoice,
)
from domain.rules.ruleset import RulesetName

_PAYOUTS = (whole_number(1, MAX_PAYMENT), choice(DiceSum))


@accepts(
    any_of(*(payout.schema for payout in _PAYOUTS)),
    "For lower boxes but `chance`. `matched_dice` is for pairs and kinds.",
)
def _read_pays(value: object) -> object:
    for read_payout in _PAYOUTS:
        with suppress(InputError):
            return read_payout(value)
    raise InputError(
        f"A box pays 1 to {MAX_PAYMENT:,} points, all_dice or matched_dice, not {quote(value)}.",
        code="out_of_range",
    )


def _with_distinct_labels(boxes: list[BoxRule]) -> tuple[BoxRule, ...]:
    """A player may score a box by its label, so reject a label that also means another box."""
    meanings = {str(number): box.category for number, box in enumerate(boxes, start=1)}
    for index, (category, label, *_) in enumerate(boxes):
        if label is not None:
            meant = common_category(label) or meanings.setdefault(name_key(label), category)
            if meant is not category:
                detail = f"The label {quote(label)} already means {meant}."
                raise InputError(detail, index, "label", code="ambiguous")
    return tuple(boxes)


_read_box = object_of(
    "a box",
    BoxRule,
    {
        "category": read_category_name,
        "label": read_name,
        "pays": _read_pays,
        "run": choice(Run).documented("For straights: any in a row, or exactly 1-5 and 2-6."),
        "five_alike": read_yes_or_no.documented("For `full_house`: whether five alike count."),
    },
    name="BoxInput",
    required=["category"],
    shorthand="category",
)
read_house_rules = object_of(
    "house rules",
    HouseRules,
    {
        "rolls_per_turn": whole_number(1, MAX_ROLLS_PER_TURN),
        "upper_bonus": whole_number(0, MAX_PAYMENT),
        "upper_bonus_threshold": whole_number(1, MAX_THRESHOLD),
        "yahtzee_bonus": whole_number(0, MAX_PAYMENT),
        "boxes": list_of("boxes", _read_box, 1, len(CATEGORIES)).then(_with_distinct_labels),
    },
    name="HouseRulesInput",
    description="Changes to `official`, `yatzy` or `yacht`. What is left out stays. "
    "`boxes` is the whole card, in order. `yahtzee_bonus` is for `official` only.",
)
read_ruleset = choice(RulesetName).documented(name="RulesetInput")
read_joker = choice(JokerChoice).documented(name="JokerInput")
