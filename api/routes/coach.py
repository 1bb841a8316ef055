"""Advice, odds and review."""

from api.http.responses import BODY, Codes, game_read, problems
from api.http.router import Router
from api.routes.dependencies import AppServices, ClientAddress, Reader
from api.schemas.requests import AdviceRequest, OddsRequest
from domain.coach.advice import Advice
from domain.coach.odds import Odds, odds
from domain.coach.position import position_of
from domain.coach.review import Review
from domain.game.legality import require_advice, require_review
from domain.library.positions import described_position

router = Router("/v1", "Coach")

_SOLVING: Codes = ("busy", "rate_limited")
_CHOICES = "Every legal choice, best first; none before the roll."


@router.post("/advice", response_description=_CHOICES, responses=problems(*BODY, *_SOLVING))
async def get_advice(services: AppServices, client: ClientAddress, body: AdviceRequest) -> Advice:
    """Advise on any position.

    The best choice is the one with the highest expected final total. A process solves each set
    of rules when it is first needed, so that first answer takes a second or more.
    """
    return await services.coach.advise(described_position(**body.given()), client)


@router.get(
    "/games/{id}/advice",
    response_description=_CHOICES,
    responses=game_read("not_available", "game_not_started", "game_finished", *_SOLVING),
)
async def get_game_advice(services: AppServices, client: ClientAddress, reader: Reader) -> Advice:
    """Advise the player on turn.

    For rules with a coach, and with `hints` on. The coach never sees the seed.
    """
    snapshot = await reader.read(require_advice)
    return await services.coach.advise(position_of(snapshot.game), client)


@router.post("/odds", response_description="The odds of each pattern.", responses=problems(*BODY))
async def get_odds(body: OddsRequest) -> Odds:
    """Work out exact odds.

    For each patterned lower box, the chance of qualifying when playing for that box alone.
    """
    return odds(body.rules, body.dice, body.rolls_left)


@router.get(
    "/games/{id}/review",
    response_description="Each player's luck and loss.",
    responses=game_read("not_available", "game_not_finished", *_SOLVING),
)
async def review_game(services: AppServices, client: ClientAddress, reader: Reader) -> Review:
    """Review a finished game.

    Splits each total into par, luck and loss, and sets each decision beside the best one. For
    rules with a coach.
    """
    return await services.coach.review(await reader.read(require_review), client)
