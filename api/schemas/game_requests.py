"""The bodies of requests that create or change a game."""

from typing import Annotated, Self

from pydantic import model_validator

from api.schemas.requests import Body, UnderRulesWithJoker
from domain.errors import InputError
from domain.game.setups import MAX_TURN_SECONDS, NewPlayer
from domain.game.state import MAX_PLAYERS, DiceSource, OnTimeout
from domain.game.validate import check_reroll_form
from domain.parsing.cards import read_column, read_points, read_saved_rolls
from domain.parsing.categories import read_box_name
from domain.parsing.dice import (
    read_dice,
    read_dice_source,
    read_kept_faces,
    read_thrown,
    read_throws,
)
from domain.parsing.players import read_metadata, read_players
from domain.parsing.scalars import choice, read_name, read_seed, read_yes_or_no, whole_number
from domain.rules.dice import Dice, Faces, Thrown

YesOrNo = Annotated[
    bool,
    read_yes_or_no.documented(
        "`true` or `false`; or `y`, `n`, `yes` or `no` in any case.", name="YesOrNoInput"
    ),
]


class CreateGameRequest(UnderRulesWithJoker):
    """Every field is optional. A combination that the descriptions rule out is a 422."""

    dice_source: Annotated[DiceSource, read_dice_source] | None = None
    """Default `server`. With `manual`, players enter their own dice and may undo."""
    seed: Annotated[str, read_seed] | None = None
    """For server dice. Online, only if the server allows it."""
    throws: Annotated[list[Dice], read_throws] | None = None
    """Used in order by each roll and reroll, before the seed throws. Allowed where `seed` is."""
    players: Annotated[list[NewPlayer], read_players] | None = None
    """Default one player. Bots need rules with a coach, server dice and at least one human."""
    hints: YesOrNo | None = None
    """Whether the coach gives advice and forecasts in play. Default true, unless competitive."""
    online: YesOrNo | None = None
    """The game waits for players to join, and changes need a token. Default false."""
    turn_seconds: Annotated[int, whole_number(1, MAX_TURN_SECONDS)] | None = None
    """Online only: after this long on turn, a player is overdue. Default 120."""
    on_timeout: Annotated[OnTimeout, choice(OnTimeout).documented(name="OnTimeoutInput")] | None = (
        None
    )
    """Online only: `autoplay` an overdue turn, `remove` its player, or by default `wait`."""
    seats: Annotated[int, whole_number(2, MAX_PLAYERS)] | None = None
    """Online only: the lobby holds this many, and play starts when it is full."""
    competitive: YesOrNo | None = None
    """Online, with server dice and empty cards: it cannot be cut short, and leaving forfeits."""
    metadata: Annotated[dict[str, str], read_metadata] | None = None

    examples = {
        "Solo": {},
        "Two players": {"players": ["Ada", "Bo"]},
        "Against a bot": {"players": ["Ada", {"name": "Hal", "bot": "perfect"}]},
        "Simple rules, repeatable dice": {"ruleset": "simple", "seed": "demo"},
        "Yatzy": {"ruleset": "yatzy"},
        "Six dice and saved rolls": {"ruleset": "maxi_yatzy"},
        "Three columns": {"ruleset": "triple_yahtzee"},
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

    dice: Annotated[Dice, read_dice] | None = None
    """In a manual game: the dice you rolled."""

    examples = {"Server dice": {}, "In a manual game": {"dice": [4, 2, 6, 1, 1]}}


class RerollRequest(Body):
    """One of `reroll` and `keep_faces`. A manual game needs `dice`, and may leave both out."""

    reroll: Annotated[Thrown, read_thrown] | None = None
    """For each position, whether to throw that die again. Also as text: `"n n n y y"`."""
    keep_faces: Annotated[Faces, read_kept_faces] | None = None
    """The faces to keep. Of equal faces the leftmost are kept."""
    dice: Annotated[Dice, read_dice] | None = None
    """In a manual game: the dice now showing, kept ones in their old places."""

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

    category: Annotated[str, read_box_name]
    dice: Annotated[Dice, read_dice] | None = None
    """In a manual game: the turn's final dice. No roll is needed first."""
    column: Annotated[int, read_column] | None = None
    """Counts from 1. Needed only if the box may go in more than one column."""
    saved_rolls: Annotated[int, read_saved_rolls] | None = None
    """With `dice`: how many rolls are now saved. Default: the turn used its own rolls only."""

    examples = {
        "By name": {"category": "chance"},
        "By number": {"category": 1},
        "On a card of several columns": {"category": "chance", "column": 1},
        "In a manual game": {"category": "Full House", "dice": "5 5 5 4 4"},
    }


class JoinRequest(Body):
    """The new player, and the game's invite."""

    invite: str
    """The `invite` that the game's creator was given."""
    name: Annotated[str, read_name]
    metadata: Annotated[dict[str, str], read_metadata] | None = None

    examples = {"Join": {"invite": "paste the game's invite here", "name": "Bo"}}


class RenameRequest(Body):
    """The player's new name."""

    name: Annotated[str, read_name]

    examples = {"Rename": {"name": "Ada"}}


class WriteScoreRequest(Body):
    """What to write on the card."""

    points: Annotated[int, read_points]
    """A value that the box can hold."""
    yahtzee_bonus: Annotated[int, read_points] | None = None
    """The card's whole bonus for extra Yahtzees, as in a player. Default: as it is."""
    column: Annotated[int, read_column] | None = None
    """Counts from 1. On a card of several columns, needed unless just one can take the box."""
    saved_rolls: Annotated[int, read_saved_rolls] | None = None
    """For an open box: how many rolls are now saved. Default: the turn used its own rolls only."""
    instead_of: Annotated[str, read_box_name] | None = None
    """A filled box to open again, because its points belong in this one. The turn stays."""
    instead_of_column: Annotated[int, read_column] | None = None
    """The column of that filled box. Default: the column that is written in."""

    examples = {"In a manual game": {"points": 20}}

    @model_validator(mode="after")
    def _column_has_its_box(self) -> Self:
        if self.instead_of_column and not self.instead_of:
            raise InputError("instead_of_column needs instead_of.", "instead_of", code="required")
        return self


class RematchRequest(Body):
    """Empty for the same order of play, starting at once."""

    rotate: YesOrNo | None = None
    """The first player moves to the last seat. Tokens follow their players."""
    lobby: YesOrNo | None = None
    """Online only: wait for the host to start, so that others can join with the same invite."""

    examples = {"The same again": {}, "The next player starts": {"rotate": True}}
