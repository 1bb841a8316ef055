"""Reading a body as JSON, whatever its Content-Type says."""

import json
import re
from collections.abc import Callable, Collection, Coroutine
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect

from api.errors import ServiceError
from api.http.problems import Finding, InvalidRequestError
from api.http.upgrades import refuse_if_dropped
from api.http.validation import invalid_request
from api.schemas.requests import Body
from domain.parsing.text import quote

MAX_BODY_BYTES = 2**20
_FORM = re.compile(r"[\w%.\[\]-]{1,100}=")
_MAX_SHOWN = 200
_WORDS = {"true": True, "false": False}
_LISTS = ("players", "throws")  # These take a list even of one.

B = TypeVar("B", bound=Body)


class JsonRoute(APIRoute):
    """Hands FastAPI every body as JSON. No body means `{}`."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if self.body_field:
                if request.scope["query_string"]:
                    _refuse_fields_in_query(request, getattr(body_model(self), "model_fields", ()))
                request = _JsonRequest(request, await read_body(request))
            elif request.method == "POST":
                # A stray field is still refused.
                validated(Body, parse_json(await read_body(request)))
            elif request.method == "DELETE":
                await read_body(request)  # A request that turns out broken must change nothing.
            return await handler(request)

        return handle


class _JsonRequest(Request):
    def __init__(self, request: Request, raw: bytes) -> None:
        others = [header for header in request.headers.raw if header[0] != b"content-type"]
        request.scope["headers"] = [*others, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)
        self._raw = raw or b"{}"
        self._content = parse_json(raw)  # Now, since FastAPI would hide the cause of a refusal.

    async def body(self) -> bytes:
        return self._raw

    async def json(self) -> object:
        return self._content


def body_model(route: APIRoute) -> Any:
    """The type of the route's body, or None."""
    return route.body_field and route.body_field.field_info.annotation


async def read_body(request: Request) -> bytes:
    # Not `int`, which refuses a length with endless leading zeros.
    announced = float(dict(request.scope["headers"]).get(b"content-length", 0))
    if announced > MAX_BODY_BYTES:
        raise _too_large()
    raw, more = bytearray(), True
    while more:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        raw += message.get("body", b"")
        if len(raw) > MAX_BODY_BYTES:
            raise _too_large()
        more = message.get("more_body", False)
    if len(raw) < announced:
        raise ClientDisconnect  # Some servers drop a body, which must not be taken for `{}`.
    if not raw:
        refuse_if_dropped(request.scope)
    return bytes(raw)


def validated(model: type[B], content: object) -> B:
    """The body, or the refusal that FastAPI's own validation would lead to."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        faults = error.errors()
        for fault in faults:
            fault["loc"] = ("body", *fault["loc"])
        raise invalid_request(faults, model.model_fields) from None


def parse_json(raw: bytes) -> object:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        raise ServiceError("malformed_json", "The body is not text in UTF-8 or UTF-16.") from None
    if not text.strip(" \t\r\n"):
        return {}
    try:
        # Unlike the standard parser, this one refuses lone surrogates and runaway nesting.
        return from_json(text, allow_inf_nan=False)
    except ValueError as error:
        detail = _about_form(text.strip()) or f"The body is not valid JSON: {error}."
        raise ServiceError("malformed_json", detail) from None


def _about_form(text: str) -> str | None:
    """If the body is a form, says so, with the JSON that was probably meant."""
    if text.startswith("--") and "form-data" in text[:500]:
        return "The body is a multipart form, but must be JSON."
    if not _FORM.match(text):
        return None
    fields: dict[str, list[object]] = {}
    for name, value in parse_qsl(text[:_MAX_SHOWN], keep_blank_values=True):
        fields.setdefault(name.removesuffix("[]"), []).append(_WORDS.get(value, value))
    meant = {
        name: values if len(values) > 1 or name in _LISTS else values[0]
        for name, values in fields.items()
    }
    shown = f", such as {json.dumps(meant)}" if len(text) <= _MAX_SHOWN else ""
    return f"The body is a form, but must be JSON{shown}."


def _refuse_fields_in_query(request: Request, fields: Collection[str]) -> None:
    """Ignoring one would give the caller the default in place of what they asked for."""
    for name in request.query_params:
        if name in fields:
            detail = f"The field {quote(name)} belongs in the JSON body, not in the query."
            raise InvalidRequestError(Finding("query", [name], detail, "misplaced"))


def _too_large() -> ServiceError:
    return ServiceError("body_too_large", f"A body may hold at most {MAX_BODY_BYTES:,} bytes.")
