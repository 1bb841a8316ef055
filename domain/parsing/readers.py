"""`Reader`, and the readers of lists and objects, which are built from those of their parts.

Lists and objects are not pydantic models, because a reader stops at its first error, in the order
that the caller wrote the fields. Pydantic would list every error, in the model's order.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic_core import CoreSchema, core_schema

from domain.errors import InputError
from domain.parsing.json_schema import NAME_KEYWORD, Schema, any_of, array, documented, or_null
from domain.parsing.text import as_list, quote

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Reader(Generic[T_co]):
    """A function that reads one kind of input, with the JSON Schema of all that it accepts.

    Call it, as in `read_dice("4 2 6 1 1")`, to get the value or an `InputError`.
    In a pydantic model, write `dice: Annotated[Dice, read_dice]`.
    """

    read: Callable[[object], T_co]
    schema: Schema

    def __call__(self, value: object) -> T_co:
        return self.read(value)

    def documented(self, description: str | None = None, name: str | None = None) -> "Reader[T_co]":
        """The same reader, with a description or a name in the OpenAPI document."""
        return Reader(self.read, documented(self.schema, description, name))

    def then(self, step: Callable[[T_co], T]) -> "Reader[T]":
        """Passes the value on to `step`, for a check that a schema cannot express."""
        return Reader(lambda value: step(self.read(value)), self.schema)

    def __get_pydantic_core_schema__(self, _type: object, _handler: object) -> CoreSchema:
        # Without `ref`, a field's description would overwrite that of the shared, named schema.
        name = self.schema.get(NAME_KEYWORD)
        return core_schema.no_info_plain_validator_function(self.read, ref=name)

    def __get_pydantic_json_schema__(self, _core_schema: object, _handler: object) -> Schema:
        return dict(self.schema)


Fields = Mapping[str, Reader[object]]


def accepts(
    schema: Schema, description: str | None = None, name: str | None = None
) -> Callable[[Callable[[object], T]], Reader[T]]:
    """A decorator that makes a `Reader` of a hand-written function."""
    return lambda read: Reader(read, documented(schema, description, name))


def list_of(what: str, item: Reader[T], fewest: int, most: int) -> Reader[list[T]]:
    """`what` names the items in error messages, such as "players"."""

    @accepts(array(item.schema, fewest, most))
    def read_list(value: object) -> list[T]:
        items = as_list(value)
        if items is None:
            raise InputError(f"Expected a list of {what}, not {quote(value)}.", code="wrong_type")
        if not fewest <= len(items) <= most:
            raise InputError(
                f"Expected {fewest} to {most} {what}, not {len(items)}.", code="wrong_length"
            )
        return [read_field(item, each, index) for index, each in enumerate(items)]

    return read_list


def object_of(
    what: str,
    build: Callable[..., T],
    fields: Fields,
    *,
    name: str,
    description: str | None = None,
    required: Collection[str] = (),
    shorthand: str | None = None,
) -> Reader[T]:
    """Reads an object with these fields and no others, and passes them to `build` by keyword.

    `what` names the object in error messages, and `name` in the OpenAPI document.
    The `shorthand` field may be given alone: "Ada" for {"name": "Ada"}.
    """
    schema: Schema = {"type": "object", "additionalProperties": False}
    schema["properties"] = {
        key: field.schema if key in required else or_null(field.schema)
        for key, field in fields.items()
    }
    if required:
        schema["required"] = list(required)
    schema = documented(schema, description, name)

    @accepts(any_of(fields[shorthand].schema, schema) if shorthand else schema)
    def read_object(value: object) -> T:
        if shorthand and not isinstance(value, Mapping):
            return build(**{shorthand: fields[shorthand](value)})
        given = read_fields(value, what, fields)
        for key in required:
            if key not in given:
                raise InputError(f'The field "{key}" is required.', key, code="required")
        return build(**given)

    return read_object


def read_fields(value: object, what: str, fields: Fields) -> dict[str, Any]:
    """Reads each field of an object. A null field counts as left out."""
    if not isinstance(value, Mapping):
        raise InputError(
            f"Expected {what} as an object with any of {', '.join(fields)}, not {quote(value)}.",
            code="wrong_type",
        )
    for key in value:
        if key not in fields:
            raise InputError(
                f"There is no field {quote(key)} in {what}, only {', '.join(fields)}.",
                key,
                code="unknown_field",
            )
    return {
        key: read_field(fields[key], item, key) for key, item in value.items() if item is not None
    }


def read_field(reader: Reader[T], value: object, key: str | int) -> T:
    """Reads the value at `key` of an object or a list, and puts `key` into any error's path."""
    try:
        return reader.read(value)
    except InputError as error:
        raise error.inside(key) from None


def read_optional(reader: Reader[T], value: object, key: str | int) -> T | None:
    return None if value is None else read_field(reader, value, key)
