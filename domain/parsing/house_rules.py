"""The choice of rules. `rules_for` checks later that the parts make sense together."""

from contextlib import suppress

from domain.errors import InputError
from domain.parsing.categories import common_category, name_key, read_category_name
from domain.parsing.json_schema import any_of
from domain.parsing.readers import accepts, list_of, object_of
from domain.parsing.scalars import choice, read_name, read_yes_or_no, whole_number
from domain.parsing.text import quote
from domain.rules.boxes import BoxRule, DiceSum
from domain.rules.dice import MAX_DICE, MIN_DICE
from domain.rules.house_rules import (
    MAX_BOXES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_MULTIPLIER,
    MAX_PAYMENT,
    MAX_ROLLS_PER_TURN,
    MAX_THRESHOLD,
    HouseRules,
    JokerChoice,
)
from domain.rules.patterns import Run
from domain.rules.ruleset import Order, RulesetName

_PAYOUTS = (whole_number(1, MAX_PAYMENT), choice(DiceSum))


@accepts(
    any_of(*(payout.schema for payout in _PAYOUTS)),
    "For lower boxes but `chance`. `matched_dice` is for pairs, kinds and other groups.",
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
    meanings |= {name_key(box.category): box.category for box in boxes}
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
        "run": choice(Run).documented(
            "For straights: `any` in a row, or `exact` for 1-5 and 2-6. "
            "For `large_straight` also `ace_high`, which adds 3 4 5 6 1 to `any`."
        ),
        "five_alike": read_yes_or_no.documented(
            "For `full_house` and `four_of_a_kind`: whether five alike count."
        ),
        "first_roll_bonus": whole_number(0, MAX_PAYMENT).documented(
            "For lower boxes but `chance`: more points if the dice qualify with no reroll."
        ),
    },
    name="BoxInput",
    required=["category"],
    shorthand="category",
)
read_house_rules = object_of(
    "house rules",
    HouseRules,
    {
        "dice_count": whole_number(MIN_DICE, MAX_DICE),
        "rolls_per_turn": whole_number(1, MAX_ROLLS_PER_TURN),
        "saved_rolls": read_yes_or_no.documented("Unused rolls are added to the next turn."),
        "columns": list_of("columns", whole_number(1, MAX_MULTIPLIER), 1, MAX_COLUMNS)
        .then(tuple)
        .documented("A multiplier for each column. Each column is a whole card."),
        "order": choice(Order).documented("`down` allows only the first open box of a column."),
        "upper_bonus": whole_number(0, MAX_PAYMENT),
        "upper_bonus_threshold": whole_number(1, MAX_THRESHOLD).documented(
            "At most 21 times the number of dice."
        ),
        "yahtzee_bonus": whole_number(0, MAX_PAYMENT).documented(
            "For each extra Yahtzee, on a card of five dice and one column."
        ),
        "boxes": list_of("boxes", _read_box, 1, MAX_BOXES)
        .then(_with_distinct_labels)
        .documented(f"The whole card, in order. All columns together have at most {MAX_CELLS}."),
    },
    name="HouseRulesInput",
    description="Changes to any rule set but `simple` and `one_roll`. What is left out stays.",
)
read_ruleset = choice(RulesetName, yahtzee="official").documented(
    "A rule set's name or label, in any letter case. `yahtzee` means `official`.",
    name="RulesetInput",
)
read_joker = choice(JokerChoice).documented(name="JokerInput")
