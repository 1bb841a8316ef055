"""FastAPI's validation errors in our own words, with no more than a glimpse of the input."""

from collections.abc import Collection, Sequence
from typing import cast

from pydantic_core import ErrorDetails

from api.http.problems import Finding, InvalidRequestError, Place
from api.schemas.requests import MAX_FAULTS
from domain.errors import InputError
from domain.parsing.text import quote

_PLACES: tuple[Place, ...] = ("body", "query", "header", "path")


def invalid_request(errors: Sequence[ErrorDetails], fields: Collection[str]) -> InvalidRequestError:
    """Reports the body's faults, or else the first faulty parameter. `fields` are the body's."""
    findings = [_finding(error, fields) for error in errors]
    in_body = [finding for finding in findings if finding.place == "body"][:MAX_FAULTS]
    first = min(findings, key=lambda finding: _PLACES.index(finding.place))
    return InvalidRequestError(*(in_body or [first]))


def _finding(error: ErrorDetails, fields: Collection[str]) -> Finding:
    where, *path = error["loc"]
    place = cast(Place, "header" if where == "cookie" else where)
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, InputError):
        return Finding.of(place, cause.inside(*path))
    match error["type"]:
        case "extra_forbidden":
            known = f"the fields are {', '.join(fields)}" if fields else "this route takes none"
            detail = f"There is no field {quote(path[-1])}; {known}."
            return Finding(place, path, detail, "unknown_field")
        case "missing" if path:
            what = "field" if place == "body" else "parameter"
            return Finding(place, path, f"The {what} {quote(path[-1])} is required.", "required")
        case "bool_parsing":
            detail = f"Expected true or false, not {quote(error['input'])}."
            return Finding(place, path, detail, "unknown_choice")
        case "string_type":
            return Finding(
                place, path, f"Expected text, not {quote(error['input'])}.", "wrong_type"
            )
    return Finding(place, path, f"{error['msg'].removesuffix('.')}.", "bad_format")
