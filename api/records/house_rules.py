"""A game's rules in the stored format. A named rule set needs only its name, and never changes.

House rules are stored as they came out, not as they were asked for. So a stricter check of
requests can never reject a stored game.
"""

from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from domain.rules.house_rules import HouseRules, rules_for, with_house_rules
from domain.rules.ruleset import Joker, Ruleset, RulesetName

_RULES = TypeAdapter(Ruleset)


@lru_cache(256)
def stored_rules(rules: Ruleset) -> dict[str, Any]:
    house_rules = {name: getattr(rules, name) for name in HouseRules._fields}
    house_rules["boxes"] = [box._asdict() for box in rules.boxes]
    return {
        "ruleset": rules.name,
        "joker": rules.joker,
        "house_rules": house_rules if rules.has_house_rules else None,
    }


def restored_rules(name: RulesetName, joker: Joker | None, house_rules: object) -> Ruleset:
    if house_rules is None:
        return rules_for(name, joker or "none")
    return _restored(name, joker, to_json(house_rules))


@lru_cache(256)  # Games under the same rules share what their rule set has worked out.
def _restored(name: RulesetName, joker: Joker | None, house_rules: bytes) -> Ruleset:
    fields = {"name": name, "description": "", "joker": joker, **from_json(house_rules)}
    return with_house_rules(_RULES.validate_python(fields))
