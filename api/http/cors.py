"""Calls from pages on other origins."""

from collections.abc import Sequence
from functools import partial

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import problem_response
from domain.errors import RuleError

_EXPOSED = ["ETag", "Location", "Retry-After", "Date"]
_FOR_ANY_ORIGIN = [
    (b"access-control-allow-origin", b"*"),
    (b"access-control-expose-headers", ", ".join(_EXPOSED).encode()),
]


class Cors:
    """Starlette's middleware, but a refused preflight is a problem like any other refusal."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._any_origin = "*" in origins
        self._cors = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"],
            allow_headers=["*"],
            expose_headers=_EXPOSED,
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "OPTIONS":
            await self._preflight(scope, receive, send)
        elif self._any_origin:
            await self._app(scope, receive, partial(_send_for_any_origin, send))
        else:
            await self._cors(scope, receive, send)

    async def _preflight(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal: Headers | None = None

        async def send_unless_refused(message: Message) -> None:
            nonlocal refusal
            if message.get("status") == 400:
                refusal = Headers(raw=message["headers"])
            elif refusal is None:
                await send(message)
            else:
                error = RuleError("not_allowed", f"{message['body'].decode()}.")
                vary = {"Vary": refusal.get("Vary", "Origin")}
                await problem_response(error, vary)(scope, receive, send)

        await self._cors(scope, receive, send_unless_refused)


async def _send_for_any_origin(send: Send, message: Message) -> None:
    """Even with no `Origin` in the request, so that a cache can give one answer to everyone."""
    if message["type"] == "http.response.start":
        message["headers"] = [*message["headers"], *_FOR_ANY_ORIGIN]
    await send(message)
