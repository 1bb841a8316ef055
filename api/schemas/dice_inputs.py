"""The types of request fields that hold dice or digits.

The readers take any script's decimal digits. The patterns name only the ASCII ones, since regular
expression engines have no name for the rest in common.
"""

from typing import Annotated, Any

from pydantic import Field, PlainValidator
from typing_extensions import TypeAliasType

from api.schemas.json_schema import YES_OR_NO_SCHEMA, Schema, array, either_case, integer, read_by
from domain.game.setups import MAX_THROWS
from domain.parsing.dice import (
    DASHES,
    GLYPHS,
    SEPARATORS,
    read_dice,
    read_digits,
    read_kept_faces,
    read_thrown,
    read_throws,
)
from domain.parsing.scalars import YES_OR_NO
from domain.rules.dice import DICE_COUNT, SIDES

_GAP = rf"[\s{SEPARATORS}]"
_FACE = f"[1-{SIDES}{GLYPHS[0]}-{GLYPHS[-1]}]"


def _text(form: str) -> Schema:
    """With any gaps around it, and in brackets or not."""
    inside = f"{_GAP}*({form}){_GAP}*"
    bracketed = "|".join(rf"\{left}{inside}\{right}" for left, right in ("[]", "()", "{}"))
    return {"type": "string", "pattern": rf"^({inside}|\s*({bracketed})\s*)$"}


def _faces(fewest: int) -> list[Schema]:
    face = {"anyOf": [integer(1, SIDES), {"type": "string", "pattern": rf"^\s*{_FACE}\s*$"}]}
    run = f"{_FACE}{{{fewest},{DICE_COUNT}}}"
    gap = rf"{_GAP}+|[{DASHES}]\s*|\s+[{DASHES}]\s+"
    parted = f"{_FACE}(({gap}){_FACE}){{{max(fewest - 1, 0)},{DICE_COUNT - 1}}}"
    number = integer(int("1" * max(fewest, 1)), int(str(SIDES) * DICE_COUNT))
    return [array(face, fewest, DICE_COUNT), _text(f"{run}|{parted}"), number]


DiceInput = TypeAliasType(
    "DiceInput",
    Annotated[
        tuple[int, ...],
        read_by(
            read_dice,
            description='Five faces: `[4, 2, 6, 1, 1]`, `"4 2 6 1 1"`, `"4-2-6-1-1"`, `"⚃⚁⚅⚀⚀"` or '
            "`42611`. Text may be in brackets, and in any script's digits.",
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
            description='Up to five faces, written as dice are: `[6, 6]` or `"6 6"`.',
            anyOf=_faces(0),
        ),
    ],
)
ThrownInput = Annotated[
    tuple[bool, ...],
    read_by(
        read_thrown,
        anyOf=[
            array(YES_OR_NO_SCHEMA, DICE_COUNT, DICE_COUNT),
            {
                "type": "string",
                "pattern": rf"^[\s,;]*({either_case(YES_OR_NO)}[\s,;]*){{{DICE_COUNT}}}$",
            },
        ],
    ),
]
DigitText = Annotated[str, read_by(read_digits, **_text(f"[0-9]*|[0-9]({_GAP}+[0-9])*"))]
ThrowsInput = Annotated[
    list[Any],
    PlainValidator(
        read_throws, json_schema_input_type=Annotated[list[DiceInput], Field(max_length=MAX_THROWS)]
    ),
]
