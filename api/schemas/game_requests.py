"""The bodies of requests that create or change a game."""

from typing import Annotated, Self

from pydantic import model_validator

from api.schemas.dice_inputs import DiceInput, FacesInput, ThrownInput, ThrowsInput
from api.schemas.inputs import (
    CategoryInput,
    DiceSourceInput,
    MetadataInput,
    NameInput,
    PlayersInput,
    SeedInput,
    YesOrNoInput,
)
from api.schemas.json_schema import whole_number
from api.schemas.requests import Body, UnderRulesWithJoker
from domain.game.setups import MAX_TURN_SECONDS
from domain.game.state import MAX_PLAYERS
from domain.game.validate import check_reroll_form
from domain.parsing.cards import MAX_POINTS


class CreateGameRequest(UnderRulesWithJoker):
    """Every field is optional. A combination that the descriptions rule out is a 422."""

    dice_source: DiceSourceInput | None = None
    """Default `server`. With `manual`, players enter their own dice and may undo."""
    seed: SeedInput | None = None
    """For server dice. Online, only if the server allows it and the game is not competitive."""
    throws: ThrowsInput | None = None
    """Used in order by each roll and reroll, before the seed throws. Allowed where `seed` is."""
    players: PlayersInput | None = None
    """Default one player. Bots need rules with a coach, server dice and at least one human."""
    hints: YesOrNoInput | None = None
    """Whether the coach gives advice and forecasts in play. Default true, unless competitive."""
    online: YesOrNoInput | None = None
    """The game waits for players to join, and changes need a token. Default false."""
    turn_seconds: Annotated[int, whole_number(1, MAX_TURN_SECONDS)] | None = None
    """Online only: after this long on turn, a player is overdue. Default 120."""
    seats: Annotated[int, whole_number(2, MAX_PLAYERS)] | None = None
    """Online only: the lobby holds this many, and play starts when it is full."""
    competitive: YesOrNoInput | None = None
    """Online, with server dice and empty cards: it cannot be cut short, and leaving forfeits."""
    metadata: MetadataInput | None = None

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
        "A duel among strangers": {
            "online": True,
            "seats": 2,
            "competitive": True,
            "players": [{"name": "Ada", "metadata": {"user": "42"}}],
        },
        "A scripted joker": {"players": [{"scores": {"yahtzee": 50}}], "throws": ["6 6 6 6 6"]},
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
    metadata: MetadataInput | None = None

    examples = {"Join": {"invite": "paste the game's invite here", "name": "Bo"}}


class RenameRequest(Body):
    """The player's new name."""

    name: NameInput

    examples = {"Rename": {"name": "Ada"}}


class WriteScoreRequest(Body):
    """What to write on the card."""

    points: Annotated[int, whole_number(0, MAX_POINTS)]
    """A value that the box can hold."""
    yahtzee_bonus: Annotated[int, whole_number(0, MAX_POINTS)] | None = None
    """The card's whole bonus for extra Yahtzees, as in a player. Default: as it is."""

    examples = {"In a manual game": {"points": 20}}


class RematchRequest(Body):
    """Empty for the same order of play, starting at once."""

    rotate: YesOrNoInput | None = None
    """The first player moves to the last seat. Tokens follow their players."""
    lobby: YesOrNoInput | None = None
    """Online only: wait for the host to start, so that others can join with the same invite."""

    examples = {"The same again": {}, "The next player starts": {"rotate": True}}
