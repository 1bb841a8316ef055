"""Calls from pages on other origins."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import problem_response
from domain.errors import RuleError


class Cors:
    """Starlette's middleware, but a refused preflight is a problem like any other refusal."""

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = CORSMiddleware(
            app,
            allow_origins=origins,
            allow_methods=["GET", "HEAD", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["ETag", "Location", "Retry-After"],
            max_age=7200,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "OPTIONS":
            await self._app(scope, receive, send)
            return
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

        await self._app(scope, receive, send_unless_refused)
