"""Keeping the making of games, and all other work outside a game, for an app's own backend."""

import hmac
import re
from collections.abc import Sequence

from pydantic import SecretStr
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from api.errors import ServiceError

HEADER = "X-API-Key"
_INSIDE_A_GAME = re.compile("/v1/games/[^/]+/")


def needs_key(method: str, path: str) -> bool:
    return method == "POST" and not _INSIDE_A_GAME.match(path)


class ApiKeys:
    """A middleware and not a dependency, so that a stranger's body is never read."""

    def __init__(self, app: ASGIApp, keys: Sequence[SecretStr]) -> None:
        self._app = app
        self._keys = [key.get_secret_value().encode() for key in keys]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope.get("path", "").removeprefix(scope.get("root_path", ""))
        if needs_key(scope.get("method", ""), path):
            given = Headers(scope=scope).get(HEADER, "").strip().encode("latin-1")
            if not any(hmac.compare_digest(given, key) for key in self._keys):
                detail = f"The {HEADER} is wrong." if given else f"This request needs an {HEADER}."
                raise ServiceError("api_key_required", detail)
        await self._app(scope, receive, send)
