"""Reading a body as JSON, whatever its Content-Type says."""

import json
from itertools import islice
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import from_json
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from api.errors import ServiceError
from api.http.problems import MAX_FAULTS, invalid_body
from api.schemas.requests import Body

MAX_BODY_BYTES = 2**20

B = TypeVar("B", bound=Body)


async def read_body(model: type[B], receive: Receive, content_length: str | None) -> B:
    announced = float(content_length or 0)  # `int` refuses thousands of leading zeros.
    if announced > MAX_BODY_BYTES:
        raise _too_large()
    raw = await _receive_all(receive)
    if len(raw) < announced:
        raise ClientDisconnect  # Another server than ours may drop a body, which is not `{}`.
    data = _parse(raw)
    if isinstance(data, dict) and len(data) > 2 * MAX_FAULTS:
        # Pydantic would spend half a second on a fault for each of 100,000 unknown fields.
        known = {name: data[name] for name in model.model_fields if name in data}
        data = dict(islice(data.items(), 2 * MAX_FAULTS)) | known
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise invalid_body(error.errors(include_url=False), model.model_fields) from None


async def _receive_all(receive: Receive) -> bytes:
    raw = bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        raw += message.get("body", b"")
        if len(raw) > MAX_BODY_BYTES:
            raise _too_large()
        if not message.get("more_body"):
            return bytes(raw)


def _parse(raw: bytes) -> object:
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
        raise ServiceError("malformed_json", f"The body is not valid JSON: {error}.") from None


def _too_large() -> ServiceError:
    return ServiceError("body_too_large", f"A body may hold at most {MAX_BODY_BYTES:,} bytes.")
