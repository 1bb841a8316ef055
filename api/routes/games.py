"""Creating, reading and playing a game."""

from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import admission_answer, conditional_read, game_answer, located_game_answer
from api.http.call import Call
from api.http.problems import ProblemCode
from api.http.routing import new_router
from api.schemas import views
from api.schemas.rendering import game_json
from api.schemas.requests import CreateGameRequest, RerollRequest, RollRequest, ScoreRequest
from api.service.repository import Snapshot
from domain.game import judge
from domain.game.setups import new_setup
from domain.rules import seeds

router = new_router("/v1/games", "Games")

_IN_PLAY: tuple[ProblemCode, ...] = (*spec.BODY, "game_not_started", "game_finished")
_ON_TURN: tuple[ProblemCode, ...] = (*_IN_PLAY, "not_your_turn", "move_limit")
_AFTER_THE_MOVE = "The game after the move, and after the turns of any bots that follow."


@router.post(
    "",
    **spec.operation(
        views.GameWithAccess,
        "The new game.",
        *spec.BODY,
        *spec.CREATING,
        "idempotency_key_reused",
        "busy",
        status=201,
        headers=spec.ETAG | spec.LOCATION,
        parameters=[spec.IDEMPOTENCY_KEY],
    ),
)
async def create_game(call: Call, body: CreateGameRequest) -> Response:
    """Create a game.

    With an empty body it is a solo official game. Copy the `id` into the routes below. Whoever
    knows the id may play, unless the game is `online`.
    """
    setup = new_setup(seeds.new_seed(), **body.given())
    admission = await call.services.creator.create(setup, call.retry_key(body), call.address)
    return admission_answer(call, admission)


@router.post(
    "/{id}/roll",
    **spec.game_change(
        views.Game,
        "The game after the roll.",
        *_ON_TURN,
        "already_rolled",
        "dice_required",
        "dice_not_accepted",
    ),
)
async def roll_dice(call: Call, body: RollRequest) -> Response:
    """Roll the dice.

    The first roll of a turn. The answer's `turn.options` lists what each legal box would score.
    """
    snapshot = await call.services.games.play(
        call.ask(body), "roll", lambda game: judge.roll(game, body.dice)
    )
    return game_answer(snapshot)


@router.post(
    "/{id}/reroll",
    **spec.game_change(
        views.Game,
        "The game after the reroll.",
        *_ON_TURN,
        "must_roll_first",
        "no_rolls_left",
        "nothing_to_reroll",
        "faces_not_held",
        "dice_required",
        "dice_not_accepted",
        "not_available",
    ),
)
async def reroll_dice(call: Call, body: RerollRequest) -> Response:
    """Throw some dice again.

    Say which by position with `reroll`, or name the faces to keep with `keep_faces`. Kept dice stay
    in place.
    """
    snapshot = await call.services.games.play(
        call.ask(body), "reroll", lambda game: judge.reroll(game, **body.given())
    )
    return game_answer(snapshot)


@router.post(
    "/{id}/score",
    **spec.game_change(
        views.Game,
        _AFTER_THE_MOVE,
        *_ON_TURN,
        "must_roll_first",
        "no_rolls_left",
        "category_filled",
        "category_not_legal",
        "joker_forced",
        "dice_not_accepted",
    ),
)
async def score_turn(call: Call, body: ScoreRequest) -> Response:
    """Score a box.

    Fills one of the boxes in `turn.options` and ends the turn.
    """
    snapshot = await call.services.games.play(
        call.ask(body), "score", lambda game: judge.score(game, body.category, body.dice)
    )
    return game_answer(snapshot)


@router.post(
    "/{id}/pass",
    **spec.game_change(
        views.Game, "The game after the pass.", *_ON_TURN, "must_roll_first", "not_available"
    ),
)
async def pass_turn(call: Call) -> Response:
    """Pass.

    Ends a rolled turn without scoring. Only the `simple` rules allow it.
    """
    return game_answer(await call.services.games.play(call.ask(), "pass", judge.pass_turn))


@router.post(
    "/{id}/undo",
    **spec.game_change(
        views.Game,
        "The game as it was before the move taken back.",
        *spec.BODY,
        "game_not_started",
        "nothing_to_undo",
        "move_limit",
        "not_available",
    ),
)
async def undo_move(call: Call) -> Response:
    """Take back a move.

    In a game with hand-entered dice, takes back the last roll, reroll, score, pass or finish that
    still stands. It works across turns and after the end, until a rematch. Online, only the host
    may undo.
    """
    return game_answer(await call.services.games.undo(call.ask()))


@router.post("/{id}/finish", **spec.game_change(views.Game, "The finished game.", *_IN_PLAY))
async def finish_game(call: Call) -> Response:
    """End the game early.

    Players are ranked by their totals as they stand. Online, only the host may finish.
    """
    return game_answer(await call.services.games.play(call.ask(), "finish", judge.finish))


@router.post(
    "/{id}/rematch",
    **spec.game_change(
        views.Game,
        "The new game.",
        *spec.BODY,
        *spec.CREATING,
        "game_not_finished",
        "move_limit",
        status=201,
        headers=spec.ETAG | spec.LOCATION,
        responses={
            200: {
                "description": "The rematch had already been made. This is that game as it stands.",
                "model": views.Game,
                "headers": spec.ETAG | spec.LOCATION,
            }
        },
    ),
)
async def create_rematch(call: Call) -> Response:
    """Play again.

    After the end, makes a new game with the same settings, seats and tokens and a fresh seed, and
    sets this game's `next_game_id`. Online, any remaining player may ask, and play starts at once.
    A game has only one rematch: if that has been deleted, the answer is 404.
    """
    snapshot, created = await call.services.games.rematch(call.ask(), call.address)
    return located_game_answer(call, snapshot, 201 if created else 200)


@router.get("/{id}", **spec.game_read(views.Game, "The game."))
async def get_game(call: Call) -> Response:
    """Read a game.

    Needs no token, even online.
    """

    async def view(snapshot: Snapshot) -> bytes:
        return game_json(snapshot)

    return await conditional_read(call, view)


@router.get("/{id}/moves", **spec.game_read(views.MoveList, "The moves.", parameters=[spec.AFTER]))
async def list_moves(call: Call) -> Response:
    """List a game's moves.

    Every visible change is a move. An undone move stays in the list, followed by its undo.
    """
    after = call.after() or 0

    async def view(snapshot: Snapshot) -> bytes:
        return b'{"moves":%b}' % await call.services.repository.moves_json(snapshot, after)

    return await conditional_read(call, view)


@router.delete("/{id}", **spec.game_deletion("The game is gone."))
async def delete_game(call: Call) -> Response:
    """Delete a game.

    Its event streams close. Online, only the host may delete.
    """
    await call.services.games.delete(call.ask())
    return Response(status_code=204)
