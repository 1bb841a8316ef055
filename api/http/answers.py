"""Writing successful answers."""

from collections.abc import Awaitable, Callable, Mapping

from pydantic_core import to_json
from starlette.responses import Response

from api.http.call import Call
from api.http.conditions import etag
from api.schemas.rendering import admission_view, game_json
from api.service.access import Admission
from api.service.repository import Snapshot
from domain.game.state import Game


def answer(view: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """`view` may also be JSON that is already encoded."""
    content = view if isinstance(view, bytes) else to_json(view)
    return Response(content, status, headers, "application/json")


def game_answer(snapshot: Snapshot) -> Response:
    return answer(game_json(snapshot), headers=_version_headers(snapshot))


def located_game_answer(call: Call, snapshot: Snapshot, status: int) -> Response:
    return answer(game_json(snapshot), status, _location_headers(call, snapshot))


def admission_answer(call: Call, admission: Admission) -> Response:
    return answer(admission_view(admission), 201, _location_headers(call, admission.snapshot))


async def conditional_read(
    call: Call,
    view: Callable[[Snapshot], Awaitable[object]],
    require: Callable[[Game], None] = lambda _: None,
) -> Response:
    """A view of the game, or 304 if the client has that version. `require` may refuse either."""
    conditions = call.conditions()
    snapshot = await call.services.games.read(call.id)
    conditions.require_match(snapshot.game.version)
    require(snapshot.game)
    if conditions.client_has(snapshot.game.version):
        return Response(status_code=304, headers=_version_headers(snapshot))
    return answer(await view(snapshot), headers=_version_headers(snapshot))


def _version_headers(snapshot: Snapshot) -> dict[str, str]:
    return {"etag": etag(snapshot.game.version), "cache-control": "no-cache"}


def _location_headers(call: Call, snapshot: Snapshot) -> dict[str, str]:
    return {**_version_headers(snapshot), "location": call.path_to(f"/v1/games/{snapshot.id}")}
