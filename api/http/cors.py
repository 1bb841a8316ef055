"""Calls from pages on other origins."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.problems import problem_response
from domain.errors import RuleError


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=["GET", "HEAD", "POST", "DELETE"],
            allow_headers=["*"],
            expose_headers=["ETag", "Location", "Retry-After"],
            max_age=7200,
        )
        self._for_anyone = Headers(self.simple_headers).raw

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not self.allow_all_origins or scope.get("method", "OPTIONS") == "OPTIONS":
            await super().__call__(scope, receive, send)
            return

        # When anyone may call, the same two headers suit every answer, and cost far less to add.
        async def send_allowing(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *self._for_anyone]
            await send(message)

        await self.app(scope, receive, send_allowing)

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code == 200:
            return response
        refusal = RuleError("not_allowed", f"{bytes(response.body).decode()}.")
        return problem_response(refusal, {"Vary": response.headers["Vary"]})
