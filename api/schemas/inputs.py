"""The types of request fields: each pairs a reader with a schema of all that it accepts."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator
from typing_extensions import TypeAliasType

from api.schemas.json_schema import (
    NAME_KEYWORD,
    YES_OR_NO_SCHEMA,
    array,
    closed_object,
    integer,
    named,
    or_null,
    read_by,
    whole,
    word,
    words,
)
from domain.game.setups import NewPlayer
from domain.game.state import MAX_PLAYERS, Bot, DiceSource
from domain.parsing.cards import MAX_POINTS, read_opponents, read_scores
from domain.parsing.categories import MAX_BOX_NAME_LENGTH, read_box_name
from domain.parsing.house_rules import RANGES, read_house_rules
from domain.parsing.players import (
    MAX_METADATA_BYTES,
    MAX_METADATA_ENTRIES,
    read_metadata,
    read_player,
    read_players,
)
from domain.parsing.scalars import (
    DIRECTION_CONTROLS,
    MAX_NAME_LENGTH,
    MAX_SEED_LENGTH,
    MAX_SEED_NUMBER,
    read_name,
    read_seed,
    read_yes_or_no,
)
from domain.parsing.text import CONTROL_CHARACTERS
from domain.rules.boxes import DiceSum, Run
from domain.rules.categories import CATEGORIES
from domain.rules.house_rules import MAX_PAYMENT, HouseRules, JokerChoice
from domain.rules.ruleset import RulesetName

_NOT_IN_NAMES = CONTROL_CHARACTERS + DIRECTION_CONTROLS
_NAME_EDGE = rf"[^\s{_NOT_IN_NAMES}]"
_NAME_MIDDLE = f"[^{_NOT_IN_NAMES}]{{0,{MAX_NAME_LENGTH - 2}}}"
_NAME = {
    "type": "string",
    "pattern": rf"^\s*{_NAME_EDGE}({_NAME_MIDDLE}{_NAME_EDGE})?\s*$",
    "description": f"1 to {MAX_NAME_LENGTH} characters of any script, trimmed; one must show.",
}
_CATEGORY = {"type": "string", "enum": list(CATEGORIES)}
_BOX_NAME = {"type": "string", "pattern": rf"^\s*\S([\s\S]{{0,{MAX_BOX_NAME_LENGTH - 2}}}\S)?\s*$"}
_POINTS = or_null(whole(0, MAX_POINTS))
_SCORES = {
    "type": "object",
    "properties": dict.fromkeys(CATEGORIES, _POINTS),
    "propertyNames": _BOX_NAME,
    "additionalProperties": _POINTS,
}
_CARD = {"scores": named("ScoresInput", _SCORES), "yahtzee_bonus": whole(0, MAX_POINTS)}
_METADATA = {
    NAME_KEYWORD: "MetadataInput",
    "type": "object",
    "description": f"The app's own texts: up to {MAX_METADATA_BYTES:,} bytes with their keys.",
    "additionalProperties": {"type": "string"},
    "maxProperties": MAX_METADATA_ENTRIES,
}

CategoryInput = TypeAliasType(
    "CategoryInput",
    Annotated[
        str,
        read_by(
            read_box_name,
            description="A category's name, or the label or number that it has on this card. "
            "Case, spaces, `-` and `_` make no difference, and common short forms are understood.",
            anyOf=[_CATEGORY, _BOX_NAME, integer(1, len(CATEGORIES))],
        ),
    ],
)
SeedInput = TypeAliasType(
    "SeedInput",
    Annotated[
        str,
        read_by(
            read_seed,
            description="Makes chance repeatable. A number means its decimal text.",
            anyOf=[
                {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
                integer(0, MAX_SEED_NUMBER),
            ],
        ),
    ],
)
YesOrNoInput = TypeAliasType(
    "YesOrNoInput",
    Annotated[
        bool,
        read_by(
            read_yes_or_no,
            description="`true` or `false`; or `y`, `n`, `yes` or `no` in any case.",
            **YES_OR_NO_SCHEMA,
        ),
    ],
)
RulesetInput = TypeAliasType("RulesetInput", Annotated[RulesetName, word(RulesetName)])
JokerInput = TypeAliasType("JokerInput", Annotated[JokerChoice, word(JokerChoice)])
DiceSourceInput = TypeAliasType("DiceSourceInput", Annotated[DiceSource, word(DiceSource)])
PlayerInput = TypeAliasType(
    "PlayerInput",
    Annotated[
        NewPlayer,
        read_by(
            read_player,
            description="A seat, with a `bot` if the computer plays it. "
            "The name has a default. `scores` and `yahtzee_bonus` are a card to start from.",
            **closed_object({"name": _NAME, "bot": words(Bot), "metadata": _METADATA, **_CARD}),
        ),
    ],
)
_BOX_CATEGORY = named(
    "CategoryNameInput",
    {
        "description": "A category, by any of its names but its number.",
        "anyOf": [_CATEGORY, {"type": "string"}],
    },
)
_BOX = closed_object(
    {
        "category": _BOX_CATEGORY,
        "label": _NAME,
        "pays": {
            "description": "For lower boxes but `chance`. `matched_dice` is for pairs and kinds.",
            "anyOf": [whole(1, MAX_PAYMENT), words(DiceSum)],
        },
        "run": {
            "description": "For straights: any in a row, or exactly 1-5 and 2-6.",
            **words(Run),
        },
        "five_alike": {
            "description": "For `full_house`: whether five alike count.",
            **YES_OR_NO_SCHEMA,
        },
    },
    required=["category"],
)
HouseRulesInput = TypeAliasType(
    "HouseRulesInput",
    Annotated[
        HouseRules,
        read_by(
            read_house_rules,
            description="Changes to `official`, `yatzy` or `yacht`. What is left out stays. "
            "`boxes` is the whole card, in order. `yahtzee_bonus` is for `official` only.",
            **closed_object(
                {
                    **{name: whole(low, high) for name, (low, high) in RANGES.items()},
                    "boxes": array(
                        {"anyOf": [_BOX_CATEGORY, named("BoxInput", _BOX)]}, 1, len(CATEGORIES)
                    ),
                }
            ),
        ),
    ],
)

MetadataInput = Annotated[dict[str, str], read_by(read_metadata, **_METADATA)]
NameInput = Annotated[str, read_by(read_name, **_NAME)]
PlayersInput = Annotated[
    list[Any],  # Naming `NewPlayer` here would put it into the OpenAPI document, unused.
    PlainValidator(
        read_players,
        json_schema_input_type=Annotated[
            list[NameInput | PlayerInput], Field(min_length=1, max_length=MAX_PLAYERS)
        ],
    ),
]
ScoresInput = Annotated[dict[str, int | None], read_by(read_scores, **_SCORES)]
OpponentsInput = Annotated[
    list[dict[str, Any]],
    read_by(read_opponents, **array(named("CardInput", closed_object(_CARD)), 1, MAX_PLAYERS - 1)),
]
