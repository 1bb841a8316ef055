"""The types of request fields: each pairs a reader with a schema of all that it accepts."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Annotated, Any

from pydantic import Field, GetPydanticSchema, PlainValidator
from pydantic_core.core_schema import no_info_plain_validator_function
from typing_extensions import TypeAliasType

from domain.game.setups import Entrant
from domain.game.state import MAX_PLAYERS, Bot, DiceSource
from domain.parsing.cards import CATEGORY_SPELLINGS, MAX_POINTS, read_category, read_scores
from domain.parsing.dice import read_dice, read_digits, read_kept_faces, read_thrown
from domain.parsing.players import read_entrant, read_players
from domain.parsing.scalars import (
    MAX_NAME_LENGTH,
    MAX_SEED_LENGTH,
    MAX_SEED_NUMBER,
    YES_OR_NO,
    read_name,
    read_seed,
    read_whole_number,
    read_yes_or_no,
    word_reader,
    words_of,
)
from domain.parsing.text import CONTROL_CHARACTERS
from domain.rules.categories import CATEGORIES, Category
from domain.rules.dice import DICE_COUNT, SIDES
from domain.rules.rulesets import Joker, RulesetName

Schema = dict[str, Any]

_GAP = r"[\s,;]"
_FACE = f"[1-{SIDES}]"


def _read(reader: Callable[[object], object], **schema: Any) -> GetPydanticSchema:
    return GetPydanticSchema(
        lambda _type, _handler: no_info_plain_validator_function(reader),
        lambda _core_schema, _handler: dict(schema),
    )


def _either_case(spellings: Iterable[str]) -> str:
    """JSON Schema patterns have no flag for letter case, so each letter names both."""

    def spelt(character: str) -> str:
        if character in " _":
            return r"[\s_-]+"
        return f"[{character.upper()}{character}]" if character.isalpha() else character

    return f"({'|'.join(''.join(map(spelt, spelling)) for spelling in spellings)})"


def _any_case(spellings: Iterable[str]) -> Schema:
    return {"type": "string", "pattern": rf"^\s*{_either_case(spellings)}\s*$"}


def _words(enumeration: Any) -> Schema:
    words = words_of(enumeration)
    return {"anyOf": [{"type": "string", "enum": list(words)}, _any_case(words)]}


def _word(enumeration: Any) -> GetPydanticSchema:
    return _read(word_reader(enumeration), description="In any letter case.", **_words(enumeration))


def _integer(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def _or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def _array(items: Schema, fewest: int, most: int) -> Schema:
    return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}


def _faces(fewest: int) -> list[Schema]:
    face = {"anyOf": [_integer(1, SIDES), {"type": "string", "pattern": rf"^\s*{_FACE}\s*$"}]}
    run = f"{_FACE}{{{fewest},{DICE_COUNT}}}"
    parted = f"{_FACE}({_GAP}+{_FACE}){{{max(fewest - 1, 0)},{DICE_COUNT - 1}}}"
    text = {"type": "string", "pattern": f"^{_GAP}*({run}|{parted}){_GAP}*$"}
    return [_array(face, fewest, DICE_COUNT), text]


def whole_number(low: int, high: int) -> GetPydanticSchema:
    return _read(partial(read_whole_number, low=low, high=high), **_integer(low, high))


_YES_OR_NO = {"anyOf": [{"type": "boolean"}, _any_case(YES_OR_NO)]}
_ANSWER = _either_case(YES_OR_NO)
_NAME_EDGE = rf"[^\s{CONTROL_CHARACTERS}]"
_NAME_MIDDLE = f"[^{CONTROL_CHARACTERS}]{{0,{MAX_NAME_LENGTH - 2}}}"
_NAME = {
    "type": "string",
    "pattern": rf"^\s*{_NAME_EDGE}({_NAME_MIDDLE}{_NAME_EDGE})?\s*$",
    "description": f"1 to {MAX_NAME_LENGTH} characters after trimming, in any script.",
}
_POINTS = _or_null(_integer(0, MAX_POINTS))

DiceInput = TypeAliasType(
    "DiceInput",
    Annotated[
        tuple[int, ...],
        _read(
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
        _read(
            read_kept_faces,
            description='Up to five faces, as a list or as text: `[6, 6]` or `"6 6"`.',
            anyOf=_faces(0),
        ),
    ],
)
CategoryInput = TypeAliasType(
    "CategoryInput",
    Annotated[
        Category,
        _read(
            read_category,
            description="A category's name or label, in any case and with spaces, `-` or `_`; "
            "or its number from 1 to 13.",
            anyOf=[
                {"type": "string", "enum": list(CATEGORIES)},
                _any_case(CATEGORY_SPELLINGS),
                _integer(1, len(CATEGORIES)),
            ],
        ),
    ],
)
SeedInput = TypeAliasType(
    "SeedInput",
    Annotated[
        str,
        _read(
            read_seed,
            description="Makes chance repeatable. A number means its decimal text.",
            anyOf=[
                {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
                _integer(0, MAX_SEED_NUMBER),
            ],
        ),
    ],
)
YesOrNoInput = TypeAliasType(
    "YesOrNoInput",
    Annotated[
        bool,
        _read(
            read_yes_or_no,
            description="`true` or `false`; or `y`, `n`, `yes` or `no` in any case.",
            **_YES_OR_NO,
        ),
    ],
)
RulesetInput = TypeAliasType("RulesetInput", Annotated[RulesetName, _word(RulesetName)])
JokerInput = TypeAliasType("JokerInput", Annotated[Joker, _word(Joker)])
DiceSourceInput = TypeAliasType("DiceSourceInput", Annotated[DiceSource, _word(DiceSource)])
PlayerInput = TypeAliasType(
    "PlayerInput",
    Annotated[
        Entrant,
        _read(
            read_entrant,
            description="A seat, with a `bot` if the computer plays it. The name has a default.",
            type="object",
            properties={"name": _or_null(_NAME), "bot": _or_null(_words(Bot))},
            additionalProperties=False,
        ),
    ],
)

NameInput = Annotated[str, _read(read_name, **_NAME)]
ThrownInput = Annotated[
    tuple[bool, ...],
    _read(
        read_thrown,
        anyOf=[
            _array(_YES_OR_NO, DICE_COUNT, DICE_COUNT),
            {"type": "string", "pattern": f"^{_GAP}*({_ANSWER}{_GAP}*){{{DICE_COUNT}}}$"},
        ],
    ),
]
DigitText = Annotated[
    str,
    _read(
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
ScoresInput = Annotated[
    dict[str, int | None],
    _read(
        read_scores,
        type="object",
        properties=dict.fromkeys(CATEGORIES, _POINTS),
        propertyNames=_any_case(CATEGORY_SPELLINGS),
        additionalProperties=_POINTS,
    ),
]
