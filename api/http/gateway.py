"""What every request passes through: it always gets an answer, and is counted once."""

import asyncio
import logging
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.error_handlers import response_for
from api.metrics import Metrics

access_log = logging.getLogger("yahtzee.access")
_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


class Gateway:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began = perf_counter()
        answering = False

        async def noting_send(message: Message) -> None:
            nonlocal answering
            if not answering:
                answering = True
                self._note(scope, message["status"], perf_counter() - began)
            await send(message)

        # A trailing slash is forgiven, since curl would not follow a redirect.
        if scope["path"].endswith("/") and scope["path"] != f"{scope.get('root_path', '')}/":
            scope["path"] = scope["path"][:-1]
        try:
            await self._app(scope, receive, noting_send)
        # A server that is stopping cancels what is left, and would log each as a traceback.
        except (Exception, asyncio.CancelledError) as error:
            response = response_for(error)
            if not answering:
                await response(scope, receive, noting_send)

    def _note(self, scope: Scope, status: int, seconds: float) -> None:
        # Only the route's template is recorded: a real path holds a game's id, which grants play.
        route = getattr(scope.get("route"), "path", "other")
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        self._metrics.observe(method, route, status, seconds)
        if access_log.isEnabledFor(logging.INFO):
            client = (scope.get("client") or ["-"])[0]
            access_log.info("%r %s %s %d %.1f ms", client, method, route, status, seconds * 1000)
