"""The parts from which each route describes itself in OpenAPI."""

from collections.abc import Iterable, Mapping
from typing import Any

from api.http.call import KEY_PATTERN, MAX_COUNT
from api.http.conditions import TAGS_PATTERN
from api.http.problems import KINDS, MEDIA_TYPE, ProblemCode

Json = dict[str, Any]

_TEXT = {"type": "string"}
_TAGS = {**_TEXT, "pattern": TAGS_PATTERN}
_COUNT = {"type": "integer", "minimum": 0, "maximum": MAX_COUNT}


def _parameter(place: str, name: str, schema: Json, description: str) -> Json:
    return {
        "in": place,
        "name": name,
        "required": place == "path",
        "description": description,
        "schema": schema,
    }


GAME_ID = _parameter("path", "id", _TEXT, "The game's `id`.")
SIMULATION_ID = _parameter("path", "id", _TEXT, "The simulation's `id`.")
SEAT = _parameter("path", "seat", _COUNT, "The player's `seat`.")
AFTER = _parameter("query", "after", _COUNT, "Only the moves after this number.")
LAST_EVENT_ID = _parameter(
    "header",
    "Last-Event-ID",
    _COUNT,
    "Sent by `EventSource` when it reconnects. It takes the place of `after`.",
)
IF_MATCH = _parameter(
    "header",
    "If-Match",
    _TAGS,
    'Refuse with 412 unless the game is at this version: an `ETag` with its quotes, such as `"3"`.',
)
IF_NONE_MATCH = _parameter(
    "header",
    "If-None-Match",
    _TAGS,
    'Answer 304 if the game is still at this version: an `ETag` with its quotes, such as `"3"`.',
)
IDEMPOTENCY_KEY = _parameter(
    "header",
    "Idempotency-Key",
    {**_TEXT, "pattern": KEY_PATTERN},
    "A new UUID for each request, and the same one for its retries, which get the first answer.",
)

ETAG = {"ETag": {"description": "The game's version, in quotes.", "schema": _TEXT}}
LOCATION = {"Location": {"description": "The path to read it from.", "schema": _TEXT}}
_RETRY_AFTER = {"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}}

BODY: tuple[ProblemCode, ...] = ("malformed_json", "body_too_large", "invalid_request")
CREATING: tuple[ProblemCode, ...] = ("rate_limited", "store_full", "store_unavailable")
FINDING: tuple[ProblemCode, ...] = ("not_found", "store_unavailable")
_CONDITIONAL: tuple[ProblemCode, ...] = (*FINDING, "invalid_request", "version_mismatch")
_TOKEN: tuple[ProblemCode, ...] = ("token_required", "not_allowed")
_RETRYING: tuple[ProblemCode, ...] = ("idempotency_key_reused", "busy", "store_full")
_OPTIONAL_TOKEN: list[Json] = [{}, {"token": []}]


def schema_ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def operation(
    model: object,
    returns: str,
    *codes: ProblemCode,
    status: int = 200,
    headers: Json | None = None,
    parameters: Iterable[Json] = (),
    responses: Mapping[int, Json] | None = None,
    secured: bool = False,
) -> Json:
    """The arguments for a route's decorator. `codes` are the problems it can answer with."""
    described = {status: {"headers": headers} if headers else {}}
    for other_status, response in (responses or {}).items():
        described[other_status] = described.get(other_status, {}) | response
    extra = {"parameters": list(parameters), "security": _OPTIONAL_TOKEN if secured else None}
    return {
        "response_model": model,
        "status_code": status,
        "response_description": returns,
        "responses": dict(
            sorted((described | _problems({*codes, "malformed_request", "internal_error"})).items())
        ),
        "openapi_extra": {key: value for key, value in extra.items() if value},
    }


def game_read(
    model: object, returns: str, *codes: ProblemCode, parameters: Iterable[Json] = ()
) -> Json:
    return operation(
        model,
        returns,
        *codes,
        *_CONDITIONAL,
        headers=ETAG,
        parameters=[GAME_ID, *parameters, IF_NONE_MATCH],
        responses={304: {"description": "The game has not changed.", "headers": ETAG}},
    )


def game_change(
    model: object,
    returns: str,
    *codes: ProblemCode,
    parameters: Iterable[Json] = (),
    secured: bool = True,
    **options: Any,
) -> Json:
    return operation(
        model,
        returns,
        *codes,
        *_CONDITIONAL,
        *_RETRYING,
        *(_TOKEN if secured else ()),
        parameters=[GAME_ID, *parameters, IF_MATCH, IDEMPOTENCY_KEY],
        secured=secured,
        **{"headers": ETAG, **options},
    )


def game_deletion(returns: str) -> Json:
    return operation(
        None,
        returns,
        *_CONDITIONAL,
        *_TOKEN,
        status=204,
        parameters=[GAME_ID, IF_MATCH],
        secured=True,
    )


def _problems(codes: set[ProblemCode]) -> dict[int, Json]:
    lines: dict[int, list[str]] = {}
    for code, (status, title) in KINDS.items():
        if code in codes:
            lines.setdefault(status, []).append(f"- `{code}`: {title}.")
    return {
        status: {
            "description": "\n".join(listed),
            "content": {MEDIA_TYPE: {"schema": schema_ref("Problem")}},
            **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
        }
        for status, listed in lines.items()
    }
