"""A game as a stream of Server-Sent Events."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from fastapi.sse import KEEPALIVE_COMMENT, EventSourceResponse
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from api.http.parameters import After, GameId, LastEventId
from api.http.response_docs import (
    LOADING,
    problems,
)
from api.http.routing import Router
from api.metrics import Metrics
from api.routes.dependencies import (
    AppServices,
)

router = Router("/v1/games", "Online")

# A proxy that compresses or buffers a stream holds its events back. These ask it not to.
_HEADERS = {"Cache-Control": "no-cache, no-transform", "X-Accel-Buffering": "no"}
_RECONNECT_AFTER_A_SECOND = b"retry: 1000\n"


class _Stream(Response):
    """Reads the first message before sending headers, so that the status can still be an error."""

    def __init__(self, messages: AsyncGenerator[bytes | None, None], metrics: Metrics) -> None:
        super().__init__()
        self._messages = messages
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._messages):
            chunks = self._chunks(await anext(self._messages), only_head=scope["method"] == "HEAD")
            async with aclosing(chunks):
                with self._metrics.open_streams.track_inprogress():
                    await EventSourceResponse(chunks, headers=_HEADERS)(scope, receive, send)

    async def _chunks(
        self, message: bytes | None, *, only_head: bool
    ) -> AsyncGenerator[bytes, None]:
        if only_head:
            return
        yield _RECONNECT_AFTER_A_SECOND + (message or b"")
        async for message in self._messages:
            yield message or KEEPALIVE_COMMENT


@router.get(
    "/{id}/events",
    response_class=Response,
    response_description="An endless stream. The schema is that of each event's `data`.",
    responses={
        200: {
            "content": {"text/event-stream": {"schema": {"$ref": "#/components/schemas/GameEvent"}}}
        },
        **problems(*LOADING, "invalid_request", "busy"),
    },
)
async def watch_game(
    services: AppServices, id: GameId, after: After = None, last_event_id: LastEventId = None
) -> Response:
    """Watch a game live.

    Server-Sent Events for a plain `EventSource`, with no token needed. Each event has the game's
    version as its `id`, and as its data the whole game and the moves since the previous event. The
    first comes at once, with the moves after `Last-Event-ID`, else after `after`, else none. A
    comment line is sent every 15 seconds. The stream outlasts the game's end, and closes when the
    game is deleted or expires. It also closes if the store loses a move that was sent: the first
    event after reconnecting is then the game as it now is, even if its version is no higher.

    Swagger UI cannot show an endless response: use `curl -N`.
    """
    seen = after if last_event_id is None else last_event_id
    return _Stream(services.watching.follow(id, seen), services.metrics)
