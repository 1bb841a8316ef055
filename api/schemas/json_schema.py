"""Pairing a reader with a JSON Schema of all that it accepts."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import Any

from pydantic import GetPydanticSchema
from pydantic_core.core_schema import no_info_plain_validator_function

from domain.parsing.scalars import YES_OR_NO, read_whole_number, word_reader, words_of

Schema = dict[str, Any]
NAME_KEYWORD = "x-name"


def read_by(reader: Callable[[object], object], **schema: Any) -> GetPydanticSchema:
    return GetPydanticSchema(
        lambda _type, _handler: no_info_plain_validator_function(reader),
        lambda _core_schema, _handler: dict(schema),
    )


def either_case(spellings: Iterable[str]) -> str:
    """JSON Schema patterns have no flag for letter case, so each letter names both."""

    def spelt(character: str) -> str:
        if character in " _":
            return r"[\s_-]+"
        return f"[{character.upper()}{character}]" if character.isalpha() else character

    return f"({'|'.join(''.join(map(spelt, spelling)) for spelling in spellings)})"


def any_case(spellings: Iterable[str]) -> Schema:
    return {"type": "string", "pattern": rf"^\s*{either_case(spellings)}\s*$"}


def words(enumeration: Any) -> Schema:
    choices = words_of(enumeration)
    return {"anyOf": [{"type": "string", "enum": list(choices)}, any_case(choices)]}


def word(enumeration: Any) -> GetPydanticSchema:
    return read_by(
        word_reader(enumeration), description="In any letter case.", **words(enumeration)
    )


def integer(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def whole(low: int, high: int) -> Schema:
    """A whole number, or its digits as text. `low` has one digit."""
    top = str(high)
    if high < 10:
        forms = [f"[{low}-{high}]"]
    else:
        forms = [f"[{low}-9]", *[f"[1-9][0-9]{{1,{len(top) - 2}}}"] * (len(top) > 2), top]
        for place, digit in enumerate(map(int, top)):
            if digit > (least := int(place == 0)):
                forms.append(f"{top[:place]}[{least}-{digit - 1}][0-9]{{{len(top) - place - 1}}}")
    text = {"type": "string", "pattern": rf"^\s*0*({'|'.join(forms)})\s*$"}
    return {"anyOf": [integer(low, high), text]}


def named(name: str, schema: Schema) -> Schema:
    """The document lists it under this name, so that a generated client has a class for it."""
    return {**schema, NAME_KEYWORD: name}


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [schema, {"type": "null"}]}


def array(items: Schema, fewest: int, most: int) -> Schema:
    return {"type": "array", "items": items, "minItems": fewest, "maxItems": most}


def whole_number(low: int, high: int) -> GetPydanticSchema:
    return read_by(partial(read_whole_number, low=low, high=high), **whole(low, high))


def closed_object(fields: dict[str, Schema], required: Collection[str] = ()) -> Schema:
    """An object with these fields and no others. An optional one may be null."""
    properties = {
        name: each if name in required else or_null(each) for name, each in fields.items()
    }
    needed = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, "additionalProperties": False, **needed}


YES_OR_NO_SCHEMA = {"anyOf": [{"type": "boolean"}, any_case(YES_OR_NO)]}
