"""The route class of every operation."""

import inspect
from collections.abc import Callable
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from pydantic.alias_generators import to_camel
from starlette.routing import Match
from starlette.types import Receive, Scope, Send

from api.http.body import read_body
from api.http.call import Call
from api.schemas.requests import Body


class Operation(APIRoute):
    """An endpoint that takes a `Call`, perhaps a `body`, and returns a finished response.

    FastAPI describes it, but the request bypasses FastAPI's dependency solver. That lets a body be
    JSON under any Content-Type, and makes a move cheaper.
    """

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        summary, _, description = (inspect.getdoc(endpoint) or "").partition("\n\n")
        options |= {"summary": summary.rstrip("."), "operation_id": to_camel(endpoint.__name__)}
        super().__init__(path, endpoint, **options)
        self.description = description
        self.body_model: type[Body] | None = endpoint.__annotations__.get("body")
        self._ending = path.rpartition("}")[2]

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if not scope["path"].endswith(self._ending):
            return Match.NONE, {}  # Cheaper than the full match, for each route passed.
        match, found = super().matches(scope)
        if match is Match.PARTIAL and self._takes(scope["method"]):
            return Match.FULL, found
        return match, found

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self._takes(scope["method"]):
            await super().handle(scope, receive, send)
            return
        call = Call(scope, receive)
        arguments = {}
        if scope["method"] == "POST":
            length = call.header(b"content-length")
            body = await read_body(self.body_model or Body, receive, length)
            if self.body_model:
                arguments["body"] = body
        response = await self.endpoint(call, **arguments)
        await response(scope, receive, send)

    def _takes(self, method: str) -> bool:
        return ("GET" if method == "HEAD" else method) in (self.methods or ())


def new_router(prefix: str, tag: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=Operation)
