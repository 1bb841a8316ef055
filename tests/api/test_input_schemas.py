"""A field's schema allows a value exactly when its reader accepts it."""

import json

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from api.schemas import inputs
from tests.domain.test_parsing import ACCEPTED, REFUSED

NAMES = (
    "DiceInput FacesInput CategoryInput SeedInput YesOrNoInput RulesetInput JokerInput NameInput"
)
NAMES += " DiceSourceInput ThrownInput DigitText PlayersInput ScoresInput HouseRulesInput"
KNOWN = [row[0] for table in (ACCEPTED, REFUSED) for rows in table.values() for row in rows]
KNOWN += ["Free", "MANUAL", ["y", "N", True, False, "no"], [{"bot": "Casual"}, "A"], {"Aces": None}]
KNOWN += [{"rolls_per_turn": 4, "boxes": ["ones", {"category": "chance", "pays": "ALL DICE"}]}]
KNOWN += [{"upper_bonus": 1001}, {"boxes": []}, {"boxes": [{"label": "x"}]}]
# Too many digits is a limit that the description states in words.
KNOWN = [value for value in KNOWN if len(str(value)) < 1000]
# Regular expression engines disagree on whether U+FEFF is white space.
KNOWN = [value for value in KNOWN if "\\ufeff" not in json.dumps(value)]

PIECES = [*"0123467 ,;-_\t\n\u00a0\0yNé", "of", "a", "Kind", "full", "HOUSE", "one", "roll", "yes"]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
scalars = texts | st.integers(-1, 14) | st.booleans() | st.none() | st.sampled_from([2.0, 2.5])
values = scalars | st.lists(scalars, max_size=6) | st.dictionaries(texts, scalars, max_size=1)


@pytest.mark.parametrize("name", NAMES.split())
def test_the_schema_tells_the_truth(name):
    adapter = TypeAdapter(getattr(inputs, name))
    schema = jsonschema_rs.validator_for(json.loads(json.dumps(adapter.json_schema())))

    def accepted(value):
        try:
            adapter.validate_python(value)
        except ValidationError:
            assert not schema.is_valid(value), value
            return False
        assert schema.is_valid(value), value
        return True

    @settings(max_examples=150)
    @given(values)
    def agrees(value):
        accepted(value)

    assert {accepted(value) for value in KNOWN} == {True, False}
    agrees()
