"""The bodies of questions to the coach."""

from typing import Annotated

from api.schemas.dice_inputs import DiceInput
from api.schemas.inputs import OpponentsInput, ScoresInput
from api.schemas.json_schema import whole_number
from api.schemas.requests import UnderRules, UnderRulesWithJoker
from domain.parsing.cards import MAX_POINTS, MAX_TARGET
from domain.parsing.dice import MAX_ROLLS_LEFT


class OddsRequest(UnderRules):
    """`dice` with `rolls_left`, or neither for a whole turn."""

    dice: DiceInput | None = None
    rolls_left: Annotated[int, whole_number(0, MAX_ROLLS_LEFT)] | None = None

    examples = {"A whole turn": {}, "Mid-turn": {"dice": [2, 3, 4, 4, 6], "rolls_left": 2}}


class ForecastRequest(OddsRequest, UnderRulesWithJoker):
    """A position: a card, and `dice` with `rolls_left` or neither."""

    scores: ScoresInput | None = None
    """As in a player. A box that is null or left out is open. Each value must be possible."""
    yahtzee_bonus: Annotated[int, whole_number(0, MAX_POINTS)] | None = None
    """As in a player. Default 0."""

    examples = {
        "An opening roll": {"dice": [1, 1, 6, 6, 6], "rolls_left": 2},
        "Mid-game": {"scores": {"ones": 3, "yahtzee": 50}, "dice": "2 3 4 4 6", "rolls_left": 1},
        "Before the first roll": {},
    }


class AdviceRequest(ForecastRequest):
    """A position, as for a forecast. With `target` or `opponents`, the advice is for that goal."""

    target: Annotated[int, whole_number(0, MAX_TARGET)] | None = None
    """Play for a final total of at least this."""
    opponents: OpponentsInput | None = None
    """Play to finish above these cards, each between its turns. Not together with `target`."""

    examples = {
        **ForecastRequest.examples,
        "For 300 or more": {"dice": [1, 1, 6, 6, 6], "rolls_left": 2, "target": 300},
        "To win": {"scores": {"yahtzee": 50}, "opponents": [{"scores": {"chance": 22}}]},
    }
