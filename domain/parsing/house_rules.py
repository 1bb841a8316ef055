"""House rules. Whether they make sense together is for `rules_for` to say."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from domain.errors import InputError
from domain.parsing.categories import common_category, name_key
from domain.parsing.scalars import read_name, read_whole_number, read_yes_or_no, word_reader
from domain.parsing.text import quote, read_list, read_object
from domain.rules.boxes import DiceSum, Run
from domain.rules.categories import CATEGORIES, Category
from domain.rules.house_rules import (
    MAX_PAYMENT,
    MAX_ROLLS_PER_TURN,
    MAX_THRESHOLD,
    BoxRule,
    HouseRules,
)

RANGES = {
    "rolls_per_turn": (1, MAX_ROLLS_PER_TURN),
    "upper_bonus": (0, MAX_PAYMENT),
    "upper_bonus_threshold": (1, MAX_THRESHOLD),
    "yahtzee_bonus": (0, MAX_PAYMENT),
}


def read_house_rules(value: object) -> HouseRules:
    numbers = {
        name: partial(read_whole_number, low=low, high=high) for name, (low, high) in RANGES.items()
    }
    return HouseRules(**read_object(value, "house rules", {**numbers, "boxes": _read_boxes}))


def _read_boxes(value: object) -> tuple[BoxRule, ...]:
    boxes = tuple(read_list(value, "boxes", 1, len(CATEGORIES), _read_box))
    _check_labels(boxes)
    return boxes


def _read_box(value: object) -> BoxRule:
    if not isinstance(value, Mapping):
        return BoxRule(_read_category(value))
    readers = {
        "category": _read_category,
        "label": read_name,
        "pays": _read_pays,
        "run": word_reader(Run),
        "five_alike": read_yes_or_no,
    }
    given = read_object(value, "a box", readers)
    if "category" not in given:
        raise InputError('The field "category" is required.', "category", code="required")
    return BoxRule(**given)


def _read_category(value: object) -> Category:
    """Not by number, since it is this list that gives the boxes their numbers."""
    if isinstance(value, str) and (category := common_category(value)):
        return category
    raise InputError(
        f"{quote(value)} is not a category. Choose from {', '.join(CATEGORIES)}.",
        code="unknown_choice",
    )


def _read_pays(value: object) -> object:
    for reader in (word_reader(DiceSum), partial(read_whole_number, low=1, high=MAX_PAYMENT)):
        with suppress(InputError):
            return reader(value)
    raise InputError(
        f"A box pays 1 to {MAX_PAYMENT:,} points, all_dice or matched_dice, not {quote(value)}.",
        code="out_of_range",
    )


def _check_labels(boxes: Sequence[BoxRule]) -> None:
    """Input may name a box by its label, so a label must not mean another box."""
    meanings = {str(number): box.category for number, box in enumerate(boxes, start=1)}
    for place, (category, label, *_) in enumerate(boxes):
        if label is not None:
            meant = common_category(label) or meanings.setdefault(name_key(label), category)
            if meant is not category:
                raise InputError(
                    f"The label {quote(label)} already means {meant}.",
                    place,
                    "label",
                    code="ambiguous",
                )
