"""The router of every operation: FastAPI's, with this API's conventions as its defaults."""

import inspect
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from pydantic.alias_generators import to_camel
from starlette.routing import Match
from starlette.types import Scope

from api.http.json_route import JsonRoute


class Router(APIRouter):
    """A docstring gives the summary and description, and a function's name the operation id."""

    def __init__(self, prefix: str, tag: str, **options: Any) -> None:
        super().__init__(prefix=prefix, tags=[tag], route_class=JsonRoute, **options)

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if self.prefix.partition("{")[0] not in scope["path"]:
            return Match.NONE, {}  # Spares trying each of its routes.
        return super().matches(scope)

    def add_api_route(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        summary, _, description = (inspect.getdoc(endpoint) or "").partition("\n\n")
        options |= {
            "summary": summary.rstrip("."),
            "description": description,
            "operation_id": to_camel(endpoint.__name__),
        }
        super().add_api_route(path, endpoint, **options)
        if options.get("methods") == ["GET"]:  # FastAPI does not answer HEAD by itself.
            options.update(methods=["HEAD"], include_in_schema=False)
            super().add_api_route(path, endpoint, **options)
