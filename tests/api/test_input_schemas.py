"""A field's schema allows a value exactly when its reader accepts it."""

import json

import jsonschema_rs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from api.schemas import dice_inputs, inputs
from api.schemas.json_schema import whole
from tests.domain.test_parsing import ACCEPTED, BEYOND_PATTERNS, REFUSED

NAMES = (
    "DiceInput FacesInput CategoryInput SeedInput YesOrNoInput RulesetInput JokerInput NameInput"
)
NAMES += (
    " DiceSourceInput ThrownInput DigitText PlayersInput ScoresInput HouseRulesInput MetadataInput"
)
NAMES += " OpponentsInput ThrowsInput"
KNOWN = [row[0] for table in (ACCEPTED, REFUSED) for rows in table.values() for row in rows]
KNOWN += ["Free", "MANUAL", ["y", "N", True, False, "no"], [{"bot": "Casual"}, "A"], {"Aces": None}]
KNOWN += [{"rolls_per_turn": 4, "boxes": ["ones", {"category": "chance", "pays": "ALL DICE"}]}]
KNOWN += [
    {"upper_bonus": "1001"},
    [{"scores": {"ones": "3"}}],
    ["12345"],
    {"a": "b"},
    {"boxes": []},
    {"boxes": [{"label": "x"}]},
]
# Too many digits is a limit that the description states in words.
KNOWN = [value for value in KNOWN if len(str(value)) < 1000]
# So are other scripts' digits, and names that do not show.
KNOWN = [value for value in KNOWN if value not in BEYOND_PATTERNS]
# Regular expression engines disagree on whether U+FEFF is white space.
KNOWN = [value for value in KNOWN if "\\ufeff" not in json.dumps(value)]

PIECES = [
    *"0123467⚃[]() ,;-_\t\n\u00a0\0yNé",
    "of",
    "a",
    "Kind",
    "full",
    "HOUSE",
    "one",
    "roll",
    "yes",
]
texts = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
scalars = texts | st.integers(-1, 14) | st.booleans() | st.none() | st.sampled_from([2.0, 2.5])
values = scalars | st.lists(scalars, max_size=6) | st.dictionaries(texts, scalars, max_size=1)


@pytest.mark.parametrize("name", NAMES.split())
def test_the_schema_tells_the_truth(name):
    adapter = TypeAdapter(getattr(inputs, name, None) or getattr(dice_inputs, name))
    schema = jsonschema_rs.validator_for(json.loads(json.dumps(adapter.json_schema())))

    def accepted(value):
        if (
            name in ("DiceInput", "FacesInput")
            and isinstance(value, int | float)
            and set(str(value).removesuffix(".0")) & set("0789")
        ):
            return False  # A range cannot say that each digit of a number is a face.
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


@pytest.mark.parametrize(("low", "high"), [(0, 4), (2, 12), (1, 105), (0, 1000), (1, 6048)])
def test_the_pattern_for_a_number_as_text_has_the_same_range(low, high):
    schema = jsonschema_rs.validator_for(whole(low, high))
    assert [n for n in range(11_000) if schema.is_valid(str(n))] == list(range(low, high + 1))
