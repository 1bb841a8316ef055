"""The bodies of questions to the coach."""

from typing import Annotated, Any

from api.schemas.requests import UnderRules, UnderRulesWithJoker
from domain.parsing.cards import (
    Scores,
    read_columns,
    read_opponents,
    read_points,
    read_saved_rolls,
    read_scores,
    read_target,
)
from domain.parsing.dice import read_dice, read_rolls_left
from domain.rules.dice import Dice


class OddsRequest(UnderRules):
    """`dice` with `rolls_left`, or neither for a whole turn."""

    dice: Annotated[Dice, read_dice] | None = None
    rolls_left: Annotated[int, read_rolls_left] | None = None

    examples = {"A whole turn": {}, "Mid-turn": {"dice": [2, 3, 4, 4, 6], "rolls_left": 2}}


class ForecastRequest(OddsRequest, UnderRulesWithJoker):
    """A position: a card, and `dice` with `rolls_left` or neither."""

    scores: Annotated[Scores, read_scores] | None = None
    """As in a player. A box that is null or left out is open. Each value must be possible."""
    columns: Annotated[list[dict[str, Any]], read_columns] | None = None
    """In place of `scores`, on a card of several columns."""
    yahtzee_bonus: Annotated[int, read_points] | None = None
    """As in a player. Default 0."""
    saved_rolls: Annotated[int, read_saved_rolls] | None = None
    """As in a player, and only without `dice`: with dice, `rolls_left` includes them."""

    examples = {
        "An opening roll": {"dice": [1, 1, 6, 6, 6], "rolls_left": 2},
        "Mid-game": {"scores": {"ones": 3, "yahtzee": 50}, "dice": "2 3 4 4 6", "rolls_left": 1},
        "Before the first roll": {},
    }


class AdviceRequest(ForecastRequest):
    """A position, as for a forecast. With `target` or `opponents`, the advice is for that goal."""

    target: Annotated[int, read_target] | None = None
    """Play for a final total of at least this."""
    opponents: Annotated[list[dict[str, Any]], read_opponents] | None = None
    """Play to finish above these cards, each between its turns. Not together with `target`."""

    examples = {
        **ForecastRequest.examples,
        "For 300 or more": {"dice": [1, 1, 6, 6, 6], "rolls_left": 2, "target": 300},
        "To win": {"scores": {"yahtzee": 50}, "opponents": [{"scores": {"chance": 22}}]},
    }
