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
        return Finding(place, [*path, *cause.path], cause.detail)
    match error["type"]:
        case "extra_forbidden":
            known = f"the fields are {', '.join(fields)}" if fields else "this route takes none"
            detail = f"There is no field {quote(path[-1])}; {known}."
        case "missing" if path:
            detail = f"The field {quote(path[-1])} is required."
        case "string_type":
            detail = f"Expected text, not {quote(error['input'])}."
        case _:
            detail = f"{error['msg'].removesuffix('.')}."
    return Finding(place, path, detail)
