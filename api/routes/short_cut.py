"""Roll, reroll and score without FastAPI's dependency solver, which adds half again to a move.

It calls the same endpoints with the same arguments. Whenever it could make a difference, it does
not match, and the request goes on to the ordinary route.
"""

import inspect
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.routing import RouteContext, iter_route_contexts
from pydantic_core import to_json
from starlette.routing import BaseRoute, Match, NoMatchFound
from starlette.types import Receive, Scope, Send

from api.http.conditions import read_tags
from api.http.json_route import body_model, parse_json, read_body, validated
from api.http.parameters import read_key
from api.routes import turns
from api.routes.dependencies import TAKES_TOKEN, get_change, get_key, get_services

_ENDPOINTS = (turns.roll_dice, turns.reroll_dice, turns.score_turn)
_ARGUMENTS = ["services", "change", "response", "body"]
_DEPENDENCIES = [TAKES_TOKEN.dependency, get_services, get_change]


class ShortCut(BaseRoute):
    def __init__(self, app: FastAPI) -> None:
        self._app = app
        self._routes: dict[str, RouteContext] = {
            route.path.rpartition("/")[2]: route
            for route in iter_route_contexts(app.routes)
            if route.path
            and route.endpoint in _ENDPOINTS
            and list(inspect.signature(route.endpoint).parameters) == _ARGUMENTS
        }

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        route = self._routes.get(scope["path"].rpartition("/")[2])
        if (
            route
            and not scope["query_string"]
            and not self._app.dependency_overrides
            and _has_usual_dependencies(route)
        ):
            match, found = route.matches(scope)
            if match is Match.FULL and (headers := _read_headers(scope)):
                return match, {**found, "route": route.original_route, "yahtzee.headers": headers}
        return Match.NONE, {}

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, route, response = Request(scope, receive), scope["route"], Response()
        key, if_match = scope["yahtzee.headers"]
        body = validated(body_model(route), parse_json(await read_body(request)))
        id = request.path_params["id"]
        change = await get_change(request, id, await get_key(request, key), if_match)
        game = await route.endpoint(await get_services(request), change, response, body)
        answer = Response(to_json(game), media_type="application/json")
        answer.raw_headers += response.raw_headers[1:]  # All but its Content-Length of 0.
        await answer(scope, receive, send)

    def url_path_for(self, name: str, /, **path_params: Any) -> Any:
        raise NoMatchFound(name, path_params)


def _has_usual_dependencies(route: RouteContext) -> bool:
    return [each.call for each in route.dependant.dependencies] == _DEPENDENCIES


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
