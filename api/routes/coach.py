"""Advice, odds and review."""

from starlette.responses import Response

from api.http import describing as spec
from api.http.answers import answer, conditional_read
from api.http.call import Call
from api.http.routing import new_router
from api.schemas.requests import AdviceRequest, OddsRequest
from domain.coach.advice import Advice
from domain.coach.odds import Odds, odds
from domain.coach.position import checked_position
from domain.coach.review import Review
from domain.game.legality import require_advice, require_review
from domain.parsing.cards import read_card
from domain.rules.rulesets import OFFICIAL, VARIANTS

router = new_router("/v1", "Coach")

_CHOICES = "Every legal choice, best first; none before the roll."


@router.post("/advice", **spec.operation(Advice, _CHOICES, *spec.BODY))
async def get_advice(call: Call, body: AdviceRequest) -> Response:
    """Advise on any position.

    The best choice is the one with the highest expected final total. A process solves each joker
    rule when it is first needed, so that first answer takes about a second.
    """
    rules = VARIANTS[OFFICIAL.name, body.joker or OFFICIAL.joker]
    card = read_card(rules, body.scores, body.yahtzee_bonus)
    position = checked_position(rules, card, body.dice, body.rolls_left)
    return answer(await call.services.coach.advise(position))


@router.get(
    "/games/{id}/advice",
    **spec.game_read(Advice, _CHOICES, "not_available", "game_not_started", "game_finished"),
)
async def get_game_advice(call: Call) -> Response:
    """Advise the player on turn.

    For `official` games with `hints` on. The coach never sees the seed.
    """
    return await conditional_read(call, call.services.coach.advise_game, require_advice)


@router.post("/odds", **spec.operation(Odds, "The odds of the six patterns.", *spec.BODY))
async def get_odds(call: Call, body: OddsRequest) -> Response:
    """Work out exact odds.

    For each patterned lower box, the chance of qualifying when playing for that box alone.
    """
    return answer(odds(body.dice, body.rolls_left))


@router.get(
    "/games/{id}/review",
    **spec.game_read(
        Review, "Each player's luck and loss.", "not_available", "game_not_finished", "busy"
    ),
)
async def review_game(call: Call) -> Response:
    """Review a finished game.

    Splits each total into par, luck and loss, and sets each decision beside the best one. For
    `official` games.
    """
    return await conditional_read(call, call.services.coach.review, require_review)
