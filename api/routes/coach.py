"""Advice, odds and review."""

from api.http.responses import BODY, game_read, problems
from api.http.router import Router
from api.routes.dependencies import AppServices, Reader
from api.schemas.requests import AdviceRequest, OddsRequest
from domain.coach.advice import Advice
from domain.coach.odds import Odds, odds
from domain.coach.position import checked_position, position_of
from domain.coach.review import Review
from domain.game.legality import require_advice, require_review
from domain.parsing.cards import read_card
from domain.rules.rulesets import OFFICIAL, VARIANTS

router = Router("/v1", "Coach")

_CHOICES = "Every legal choice, best first; none before the roll."


@router.post("/advice", response_description=_CHOICES, responses=problems(*BODY))
async def get_advice(services: AppServices, body: AdviceRequest) -> Advice:
    """Advise on any position.

    The best choice is the one with the highest expected final total. A process solves each joker
    rule when it is first needed, so that first answer takes about a second.
    """
    rules = VARIANTS[OFFICIAL.name, body.joker or OFFICIAL.joker]
    card = read_card(rules, body.scores, body.yahtzee_bonus)
    return await services.coach.advise(checked_position(rules, card, body.dice, body.rolls_left))


@router.get(
    "/games/{id}/advice",
    response_description=_CHOICES,
    responses=game_read("not_available", "game_not_started", "game_finished"),
)
async def get_game_advice(services: AppServices, reader: Reader) -> Advice:
    """Advise the player on turn.

    For `official` games with `hints` on. The coach never sees the seed.
    """
    snapshot = await reader.read(require_advice)
    return await services.coach.advise(position_of(snapshot.game))


@router.post(
    "/odds", response_description="The odds of the six patterns.", responses=problems(*BODY)
)
async def get_odds(body: OddsRequest) -> Odds:
    """Work out exact odds.

    For each patterned lower box, the chance of qualifying when playing for that box alone.
    """
    return odds(body.dice, body.rolls_left)


@router.get(
    "/games/{id}/review",
    response_description="Each player's luck and loss.",
    responses=game_read("not_available", "game_not_finished", "busy"),
)
async def review_game(services: AppServices, reader: Reader) -> Review:
    """Review a finished game.

    Splits each total into par, luck and loss, and sets each decision beside the best one. For
    `official` games.
    """
    return await services.coach.review(await reader.read(require_review))
