"""The bodies of requests about rolls, digits and simulations."""

from typing import Annotated

from api.schemas.dice_inputs import DiceInput, DigitText
from api.schemas.inputs import (
    CategoryInput,
    SeedInput,
)
from api.schemas.json_schema import whole_number
from api.schemas.requests import Body, UnderRules
from domain.tools.digits import MAX_GENERATED_DIGITS
from domain.tools.four_of_a_kind import MAX_TRIALS


class CreateRollRequest(UnderRules):
    """Empty for random dice."""

    seed: SeedInput | None = None
    """Gives the first roll of a game with this seed."""

    examples = {"Random": {}, "Repeatable": {"seed": "demo"}}


class ClassifyRollRequest(UnderRules):
    """The dice to classify."""

    dice: DiceInput

    examples = {"A list": {"dice": [5, 5, 5, 4, 4]}, "Text": {"dice": "4 2 6 1 1"}}


class ScoreRollRequest(UnderRules):
    """The dice, and the box to score them in."""

    dice: DiceInput
    category: CategoryInput

    examples = {
        "By name": {"dice": [2, 3, 3, 4, 5], "category": "small_straight"},
        "By number": {"dice": "4 2 6 1 1", "category": 13},
    }


class SortDigitsRequest(Body):
    """The digits to sort."""

    digits: DigitText
    """Up to 250,000 digits: single ones parted by white space, commas or semicolons, or one run."""

    examples = {"Parted": {"digits": "4 2 7 1 4 6"}, "One run": {"digits": "427146"}}


class GenerateDigitsRequest(Body):
    """How many digits to generate."""

    count: Annotated[int, whole_number(0, MAX_GENERATED_DIGITS)]
    seed: SeedInput | None = None

    examples = {"Random": {"count": 4}, "Repeatable": {"count": 10, "seed": "demo"}}


class SimulationRequest(Body):
    """Empty for one random trial."""

    trials: Annotated[int, whole_number(1, MAX_TRIALS)] | None = None
    """Default 1."""
    seed: SeedInput | None = None

    examples = {
        "One trial, roll by roll": {},
        "Many trials, repeatable": {"trials": 10_000, "seed": "demo"},
    }
