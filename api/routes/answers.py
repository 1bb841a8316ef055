"""Answers about a game, with the headers that go with them."""

from contextlib import suppress

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from starlette.types import Send

from api.errors import ServiceError
from api.http.conditions import etag
from api.schemas import views
from api.schemas.rendering import admission_view, game_view
from api.service.access import Admission
from api.service.snapshots import Snapshot


class LongAnswer(StreamingResponse):
    """JSON that is read from the store as it is sent. If that fails, the answer breaks off."""

    media_type = "application/json"

    async def stream_response(self, send: Send) -> None:
        with suppress(ServiceError):
            await super().stream_response(send)


def game_answer(response: Response, snapshot: Snapshot) -> views.Game:
    add_version(response, snapshot)
    return game_view(snapshot)


def admission_answer(
    request: Request, response: Response, admission: Admission
) -> views.GameWithAccess:
    add_version(response, admission.snapshot)
    set_location(request, response, f"/v1/games/{admission.snapshot.id}")
    return admission_view(admission)


def add_version(response: Response, snapshot: Snapshot) -> None:
    tag = etag(snapshot.game.version).encode()
    response.raw_headers += [(b"etag", tag), (b"cache-control", b"no-cache")]


def set_location(request: Request, response: Response, path: str) -> None:
    response.headers["location"] = public_path(request, path)


def public_path(request: Request, path: str) -> str:
    """The path as a client must send it, with any prefix that the app is mounted under."""
    return f"{request.scope.get('root_path', '').rstrip('/')}{path}"
