"""A game's rules in the stored format. A named rule set needs only its name, and never changes.

House rules are stored as they came out, not as they were asked for. So a stricter check of
requests can never reject a stored game.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from domain.rules.categories import CATEGORIES
from domain.rules.house_rules import HouseRules, house_rules_of, rules_for, with_house_rules
from domain.rules.named_rulesets import RULESETS
from domain.rules.ruleset import Joker, Ruleset, RulesetName

_HOUSE_RULES = TypeAdapter(HouseRules)

# What a server of format 2 understands. Any other rules need format 3.
_FORMAT_2_RULESETS = ("official", "simple", "one_roll", "yatzy", "yacht")
_FORMAT_2_CATEGORIES = CATEGORIES[:15]
_FORMAT_2_MATCHED_DICE = ("one_pair", "two_pairs", "three_of_a_kind", "four_of_a_kind")
_FORMAT_2_SWITCHES = {"dice_count": 5, "columns": (1,), "order": "any", "saved_rolls": False}


@lru_cache(256)
def fit_format_2(rules: Ruleset) -> bool:
    return (
        rules.name in _FORMAT_2_RULESETS
        and (rules.name == "official" or not (rules.joker or rules.yahtzee_bonus))
        and all(getattr(rules, name) == value for name, value in _FORMAT_2_SWITCHES.items())
        and all(
            box.category in _FORMAT_2_CATEGORIES
            and (box.pays != "matched_dice" or box.category in _FORMAT_2_MATCHED_DICE)
            and (box.category != "four_of_a_kind" or box.five_alike)
            and box.run != "ace_high"
            and not box.first_roll_bonus
            for box in house_rules_of(rules).boxes or ()
        )
    )


@lru_cache(256)
def stored_rules(rules: Ruleset) -> dict[str, Any]:
    house_rules = _stored_house_rules(rules) if rules.has_house_rules else None
    return {"ruleset": rules.name, "joker": rules.joker, "house_rules": house_rules}


def restored_rules(name: RulesetName, joker: Joker | None, house_rules: object) -> Ruleset:
    if house_rules is None:
        return rules_for(name, joker or "none")
    return _restored(name, joker, _HOUSE_RULES.validate_python(house_rules))


def _stored_house_rules(rules: Ruleset) -> dict[str, Any]:
    stored = house_rules_of(rules)._asdict()
    stored["boxes"] = boxes = [box._asdict() for box in stored["boxes"]]
    if fit_format_2(rules):
        for name in _FORMAT_2_SWITCHES:
            del stored[name]
        for box in boxes:
            del box["first_roll_bonus"]
            if box["category"] == "four_of_a_kind":
                box["five_alike"] = None
    return stored


@lru_cache(256)  # Games under the same rules share what their rule set has worked out.
def _restored(name: RulesetName, joker: Joker | None, house_rules: HouseRules) -> Ruleset:
    return replace(with_house_rules(RULESETS[name], house_rules), joker=joker)
