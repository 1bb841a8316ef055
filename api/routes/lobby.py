"""The seats of an online game."""

from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import admission_answer, game_answer
from api.http.call import Call
from api.http.problems import ProblemCode
from api.http.routing import new_router
from api.schemas import views
from api.schemas.requests import JoinRequest
from domain.game import judge

router = new_router("/v1/games", "Online")

_WHILE_WAITING: tuple[ProblemCode, ...] = (
    *spec.BODY,
    "not_available",
    "game_started",
    "game_finished",
    "move_limit",
)


@router.post(
    "/{id}/join",
    **spec.game_change(
        views.GameWithAccess,
        "The game, with the joiner's own token and seat.",
        *_WHILE_WAITING,
        "bad_invite",
        "game_full",
        status=201,
        headers=spec.ETAG | spec.LOCATION,
        secured=False,
    ),
)
async def join_game(call: Call, body: JoinRequest) -> Response:
    """Join a game.

    While an online game is waiting, its invite gets anyone a seat: a vacated one before a new one.
    """
    admission = await call.services.games.join(call.ask(body), body.invite, body.name)
    return admission_answer(call, admission)


@router.post("/{id}/start", **spec.game_change(views.Game, "The game in play.", *_WHILE_WAITING))
async def start_game(call: Call) -> Response:
    """Start play.

    Only the host may start. Nobody can join afterwards.
    """
    return game_answer(await call.services.games.play(call.ask(), "start", judge.start))


@router.delete(
    "/{id}/players/{seat}",
    **spec.game_change(
        views.Game,
        "The game without that player.",
        "not_available",
        "game_finished",
        parameters=[spec.SEAT],
    ),
)
async def remove_player(call: Call) -> Response:
    """Leave, or remove a player.

    A player may always leave. The host may remove anyone while the game is waiting, and any player
    may remove the one on turn once `turn.deadline` has passed. With no human left, the game is
    abandoned.
    """
    return game_answer(await call.services.games.remove_player(call.ask(), call.seat()))
