"""A fast path for roll, reroll and score, which skips FastAPI's router and dependency injection.

Without it, a move takes 90% more CPU. It calls the same endpoints with the same arguments. A
request takes the ordinary route if it has a query or unusual headers, or if the app has been given
another dependency, an override or an exception handler.
"""

import inspect
from typing import Any, NamedTuple

from fastapi import FastAPI, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import iter_route_contexts
from pydantic_core import to_json
from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.parameters import read_key, read_tags
from api.http.routing import parse_json, read_body, validated
from api.routes import turns
from api.routes.dependencies import TAKES_TOKEN, get_change, get_key, get_services

_ENDPOINTS = (turns.roll_dice, turns.reroll_dice, turns.score_turn)
_ARGUMENTS = ["services", "change", "response", "body"]
_DEPENDENCIES = [TAKES_TOKEN.dependency, get_services, get_change]


class _Move(NamedTuple):
    route: Any
    dependant: Dependant
    body: Any


class FastPath:
    """Starlette builds a middleware at start-up, so this one sees all that was added to the app."""

    def __init__(self, app: ASGIApp, api: FastAPI, usual_handlers: object) -> None:
        self._app = app
        self._api = api
        self._moves = {
            route.path.rpartition("/")[2]: _Move(
                route.original_route, route.dependant, route.body_field.field_info.annotation
            )
            for route in iter_route_contexts(api.routes)
            if route.path
            and route.endpoint in _ENDPOINTS
            and list(inspect.signature(route.endpoint).parameters) == _ARGUMENTS
            and api.exception_handlers == usual_handlers
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        game_id, move = self._match(scope)
        if move is None or (headers := _read_headers(scope)) is None:
            await self._app(scope, receive, send)
            return
        scope.update(route=move.route, path_params={"id": game_id})
        request, response = Request(scope, receive), Response(media_type="application/json")
        key, if_match = headers
        body = validated(move.body, parse_json(await read_body(request)))
        change = await get_change(request, game_id, await get_key(request, key), if_match)
        game = await move.route.endpoint(await get_services(request), change, response, body)
        content = to_json(game)
        response.raw_headers[0] = (b"content-length", b"%d" % len(content))
        response.body = content
        await response(scope, receive, send)

    def _match(self, scope: Scope) -> tuple[str, _Move | None]:
        if scope.get("method") == "POST" and not (
            scope["query_string"] or self._api.dependency_overrides
        ):
            match scope["path"].removeprefix(scope.get("root_path", "")).split("/"):
                case ["", "v1", "games", game_id, name] if game_id and name in self._moves:
                    move = self._moves[name]
                    if [each.call for each in move.dependant.dependencies] == _DEPENDENCIES:
                        return game_id, move
        return "", None


def _read_headers(scope: Scope) -> tuple[str | None, list[str] | None] | None:
    """The `Idempotency-Key` and `If-Match`, or None if the headers are malformed or unusual."""
    headers = dict(scope["headers"])
    if len(headers) < len(scope["headers"]) or b"if-none-match" in headers:
        return None
    key, if_match = headers.get(b"idempotency-key"), headers.get(b"if-match")
    try:
        return (
            None if key is None else read_key(key.decode("latin-1")),
            None if if_match is None else read_tags([if_match.decode("latin-1")]),
        )
    except ValueError:
        return None
