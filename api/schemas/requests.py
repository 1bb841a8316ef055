"""Request bodies, each with the examples that Swagger UI offers."""

from itertools import islice
from typing import Annotated, Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, model_validator

from api.schemas.inputs import (
    CategoryInput,
    DiceInput,
    DiceSourceInput,
    DigitText,
    FacesInput,
    HouseRulesInput,
    JokerInput,
    NameInput,
    PlayersInput,
    RulesetInput,
    SeedInput,
    ThrownInput,
    YesOrNoInput,
)
from api.schemas.json_schema import whole_number
from domain.errors import InputError
from domain.game.judge import check_reroll_form
from domain.game.setups import MAX_TURN_SECONDS
from domain.parsing.text import quote
from domain.rules.house_rules import rules_for
from domain.rules.ruleset import Ruleset
from domain.tools.digits import MAX_GENERATED_DIGITS
from domain.tools.four_of_a_kind import MAX_TRIALS

MAX_FAULTS = 20

Examples = dict[str, dict[str, Any]]


class Body(BaseModel):
    """A body with no fields. In its subclasses, null means the same as left out."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
    examples: ClassVar[Examples] = {}

    @model_validator(mode="before")
    @classmethod
    def _an_object(cls, content: object) -> object:
        if not isinstance(content, dict):
            raise InputError(f"The body must be a JSON object, not {quote(content)}.")
        if len(content) <= 2 * MAX_FAULTS:
            return content
        # Pydantic would spend half a second on a fault for each of 100,000 unknown fields.
        known = {name: content[name] for name in cls.model_fields if name in content}
        return dict(islice(content.items(), 2 * MAX_FAULTS)) | known

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


class UnderRules(Body):
    ruleset: RulesetInput | None = None
    """Default `official`."""
    house_rules: HouseRulesInput | None = None

    @property
    def rules(self) -> Ruleset:
        return rules_for(self.ruleset, None, self.house_rules)


class UnderRulesWithJoker(UnderRules):
    joker: JokerInput | None = None
    """For `official` only. Default `forced`, or `none` on a card that lacks a joker's boxes."""


class CreateGameRequest(UnderRulesWithJoker):
    """Every field is optional. A combination that the descriptions rule out is a 422."""

    dice_source: DiceSourceInput | None = None
    """Default `server`. With `manual`, players enter their own dice and may undo."""
    seed: SeedInput | None = None
    """For server dice only, and never online."""
    players: PlayersInput | None = None
    """Default one player. Bots need rules with a coach, server dice and at least one human."""
    hints: YesOrNoInput | None = None
    """Whether the coach gives advice during the game. Default true."""
    online: YesOrNoInput | None = None
    """The game waits for players to join, and changes need a token. Default false."""
    turn_seconds: Annotated[int, whole_number(1, MAX_TURN_SECONDS)] | None = None
    """Online only: after this long on turn, a player may be removed. Default 120."""

    examples = {
        "Solo": {},
        "Two players": {"players": ["Ada", "Bo"]},
        "Against a bot": {"players": ["Ada", {"name": "Hal", "bot": "perfect"}]},
        "Simple rules, repeatable dice": {"ruleset": "simple", "seed": "demo"},
        "Yatzy": {"ruleset": "yatzy"},
        "House rules": {
            "house_rules": {
                "rolls_per_turn": 4,
                "upper_bonus": 0,
                "boxes": [
                    "sixes",
                    "two_pairs",
                    {"category": "yahtzee", "label": "Hooray", "pays": 100},
                ],
            }
        },
        "One roll": {"ruleset": "one_roll"},
        "Your own dice": {"dice_source": "manual"},
        "Online": {"online": True, "players": ["Ada"]},
    }


class RollRequest(Body):
    """Empty for server dice."""

    dice: DiceInput | None = None
    """In a manual game: the dice you rolled."""

    examples = {"Server dice": {}, "In a manual game": {"dice": [4, 2, 6, 1, 1]}}


class RerollRequest(Body):
    """One of `reroll` and `keep_faces`. A manual game needs `dice`, and may leave both out."""

    reroll: ThrownInput | None = None
    """For each position, whether to throw that die again. Also as text: `"n n n y y"`."""
    keep_faces: FacesInput | None = None
    """The faces to keep. Of equal faces the leftmost are kept."""
    dice: DiceInput | None = None
    """In a manual game: the five dice now showing, kept ones in their old places."""

    examples = {
        "Throw the last two": {"reroll": [False, False, False, True, True]},
        "Yes or no for each die": {"reroll": ["y", "n", "n", "y", "y"]},
        "Keep nothing": {"keep_faces": []},
        "In a manual game": {"dice": [1, 1, 6, 1, 1]},
    }

    @model_validator(mode="after")
    def _says_what_to_throw(self) -> Self:
        check_reroll_form(self.reroll, self.keep_faces, self.dice)
        return self


class ScoreRequest(Body):
    """The box to fill."""

    category: CategoryInput
    dice: DiceInput | None = None
    """In a manual game: the turn's final dice. No roll is needed first."""

    examples = {
        "By name": {"category": "chance"},
        "By number": {"category": 1},
        "In a manual game": {"category": "Full House", "dice": "5 5 5 4 4"},
    }


class JoinRequest(Body):
    """Who joins, and by what right."""

    invite: str
    """The `invite` that the game's creator was given."""
    name: NameInput

    examples = {"Join": {"invite": "paste the game's invite here", "name": "Bo"}}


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
