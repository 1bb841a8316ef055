"""The types of request fields: each pairs a reader with a schema of all that it accepts."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator
from typing_extensions import TypeAliasType

from api.schemas.json_schema import (
    Schema,
    any_case,
    array,
    closed_object,
    either_case,
    integer,
    or_null,
    read_by,
    word,
    words,
)
from domain.game.setups import Entrant
from domain.game.state import MAX_PLAYERS, Bot, DiceSource
from domain.parsing.cards import MAX_POINTS, read_opponents, read_scores
from domain.parsing.categories import MAX_BOX_NAME_LENGTH, read_box_name
from domain.parsing.dice import read_dice, read_digits, read_kept_faces, read_thrown
from domain.parsing.house_rules import RANGES, read_house_rules
from domain.parsing.players import read_entrant, read_players
from domain.parsing.scalars import (
    MAX_NAME_LENGTH,
    MAX_SEED_LENGTH,
    MAX_SEED_NUMBER,
    YES_OR_NO,
    read_name,
    read_seed,
    read_yes_or_no,
)
from domain.parsing.text import CONTROL_CHARACTERS
from domain.rules.boxes import DiceSum, Run
from domain.rules.categories import CATEGORIES
from domain.rules.dice import DICE_COUNT, SIDES
from domain.rules.house_rules import MAX_PAYMENT, HouseRules, JokerChoice
from domain.rules.ruleset import RulesetName

_GAP = r"[\s,;]"
_FACE = f"[1-{SIDES}]"


def _faces(fewest: int) -> list[Schema]:
    face = {"anyOf": [integer(1, SIDES), {"type": "string", "pattern": rf"^\s*{_FACE}\s*$"}]}
    run = f"{_FACE}{{{fewest},{DICE_COUNT}}}"
    parted = f"{_FACE}({_GAP}+{_FACE}){{{max(fewest - 1, 0)},{DICE_COUNT - 1}}}"
    text = {"type": "string", "pattern": f"^{_GAP}*({run}|{parted}){_GAP}*$"}
    return [array(face, fewest, DICE_COUNT), text]


_YES_OR_NO = {"anyOf": [{"type": "boolean"}, any_case(YES_OR_NO)]}
_ANSWER = either_case(YES_OR_NO)
_NAME_EDGE = rf"[^\s{CONTROL_CHARACTERS}]"
_NAME_MIDDLE = f"[^{CONTROL_CHARACTERS}]{{0,{MAX_NAME_LENGTH - 2}}}"
_NAME = {
    "type": "string",
    "pattern": rf"^\s*{_NAME_EDGE}({_NAME_MIDDLE}{_NAME_EDGE})?\s*$",
    "description": f"1 to {MAX_NAME_LENGTH} characters after trimming, in any script.",
}
_CATEGORY = {"type": "string", "enum": list(CATEGORIES)}
_BOX_NAME = {"type": "string", "pattern": rf"^\s*\S([\s\S]{{0,{MAX_BOX_NAME_LENGTH - 2}}}\S)?\s*$"}
_POINTS = or_null(integer(0, MAX_POINTS))

DiceInput = TypeAliasType(
    "DiceInput",
    Annotated[
        tuple[int, ...],
        read_by(
            read_dice,
            description='Five faces, as a list or as text: `[4, 2, 6, 1, 1]`, `"4 2 6 1 1"`, '
            '`"4,2,6,1,1"` or `"42611"`.',
            anyOf=_faces(DICE_COUNT),
        ),
    ],
)
FacesInput = TypeAliasType(
    "FacesInput",
    Annotated[
        tuple[int, ...],
        read_by(
            read_kept_faces,
            description='Up to five faces, as a list or as text: `[6, 6]` or `"6 6"`.',
            anyOf=_faces(0),
        ),
    ],
)
CategoryInput = TypeAliasType(
    "CategoryInput",
    Annotated[
        str,
        read_by(
            read_box_name,
            description="A category's name, or the label or number that it has on this card. "
            "Case, spaces, `-` and `_` make no difference.",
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
            **_YES_OR_NO,
        ),
    ],
)
RulesetInput = TypeAliasType("RulesetInput", Annotated[RulesetName, word(RulesetName)])
JokerInput = TypeAliasType("JokerInput", Annotated[JokerChoice, word(JokerChoice)])
DiceSourceInput = TypeAliasType("DiceSourceInput", Annotated[DiceSource, word(DiceSource)])
PlayerInput = TypeAliasType(
    "PlayerInput",
    Annotated[
        Entrant,
        read_by(
            read_entrant,
            description="A seat, with a `bot` if the computer plays it. The name has a default.",
            **closed_object({"name": _NAME, "bot": words(Bot)}),
        ),
    ],
)
_BOX_CATEGORY = {"anyOf": [_CATEGORY, {"type": "string", "description": "Another of its names."}]}
_BOX = closed_object(
    {
        "category": _BOX_CATEGORY,
        "label": _NAME,
        "pays": {
            "description": "For lower boxes but `chance`. `matched_dice` is for pairs and kinds.",
            "anyOf": [integer(1, MAX_PAYMENT), words(DiceSum)],
        },
        "run": {
            "description": "For straights: any in a row, or exactly 1-5 and 2-6.",
            **words(Run),
        },
        "five_alike": {"description": "For `full_house`: whether five alike count.", **_YES_OR_NO},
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
                    **{name: integer(low, high) for name, (low, high) in RANGES.items()},
                    "boxes": array({"anyOf": [_BOX_CATEGORY, _BOX]}, 1, len(CATEGORIES)),
                }
            ),
        ),
    ],
)

NameInput = Annotated[str, read_by(read_name, **_NAME)]
ThrownInput = Annotated[
    tuple[bool, ...],
    read_by(
        read_thrown,
        anyOf=[
            array(_YES_OR_NO, DICE_COUNT, DICE_COUNT),
            {"type": "string", "pattern": f"^{_GAP}*({_ANSWER}{_GAP}*){{{DICE_COUNT}}}$"},
        ],
    ),
]
DigitText = Annotated[
    str,
    read_by(
        read_digits,
        type="string",
        pattern=f"^{_GAP}*([0-9]*|[0-9]({_GAP}+[0-9])*){_GAP}*$",
    ),
]
PlayersInput = Annotated[
    list[Any],  # Naming `Entrant` here would put it into the OpenAPI document, unused.
    PlainValidator(
        read_players,
        json_schema_input_type=Annotated[
            list[NameInput | PlayerInput], Field(min_length=1, max_length=MAX_PLAYERS)
        ],
    ),
]
_SCORES = {
    "type": "object",
    "properties": dict.fromkeys(CATEGORIES, _POINTS),
    "propertyNames": _BOX_NAME,
    "additionalProperties": _POINTS,
}
_CARD = {"scores": _SCORES, "yahtzee_bonus": integer(0, MAX_POINTS)}
ScoresInput = Annotated[dict[str, int | None], read_by(read_scores, **_SCORES)]
OpponentsInput = Annotated[
    list[dict[str, Any]], read_by(read_opponents, **array(closed_object(_CARD), 1, MAX_PLAYERS - 1))
]
