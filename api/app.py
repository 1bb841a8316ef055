"""Putting the application together."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType
from typing import Any

from fastapi import FastAPI
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from api import openapi
from api.http.cors import Cors
from api.http.gateway import Gateway
from api.http.refusing import no_such_route
from api.routes import ROUTES
from api.settings import Settings
from api.version import VERSION
from api.wiring import Services


class _App(FastAPI):
    services: Services

    def openapi(self) -> dict[str, Any]:
        self.openapi_schema = self.openapi_schema or openapi.document()
        return self.openapi_schema


def build_app(settings: Settings) -> FastAPI:
    app = _App(
        title=openapi.TITLE,
        version=VERSION,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
        # OpenTelemetry would export paths, and the id in a path is the key to an ordinary game.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers={404: no_such_route, 405: no_such_route},
    )
    app.services = Services(settings)
    app.router.routes[:0] = ROUTES
    # The last added is the outermost, so every problem, a 500 too, gets its CORS headers.
    app.add_middleware(Gateway, app.services.metrics)
    app.add_middleware(Cors, settings.cors_origins)
    if settings.trusted_proxies:
        app.add_middleware(ProxyHeadersMiddleware, settings.trusted_proxies)
    return app


@asynccontextmanager
async def _lifespan(app: _App) -> AsyncIterator[None]:
    # The server waits for open streams before it ends the lifespan, so only the signal is in time.
    _on_stop_signal(app.services.watching.close)
    yield
    await app.services.store.close()


def _on_stop_signal(action: Callable[[], None]) -> None:
    """Adds to the server's own handlers, which it takes down again when it stops."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()

    def handle(
        servers_own: Callable[[int, FrameType | None], object], number: int, frame: FrameType | None
    ) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(action)
        servers_own(number, frame)

    for stop in (signal.SIGINT, signal.SIGTERM):
        if callable(servers_own := signal.getsignal(stop)):
            signal.signal(stop, partial(handle, servers_own))
