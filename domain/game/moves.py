"""The log: each move records what happened, dice included, so replaying it needs no chance."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypeAliasType

from domain.frozen import Frozen
from domain.rules.categories import Category
from domain.rules.dice import Dice, Thrown


class _Logged(Frozen):
    number: int
    """Counts from 1, and is the game's version once the move is made."""
    seat: int
    round: int


class RollMove(_Logged):
    """A turn's first roll."""

    action: Literal["roll"] = "roll"
    dice: Dice
    thrown: Thrown


class RerollMove(_Logged):
    """A second or third roll."""

    action: Literal["reroll"] = "reroll"
    dice: Dice
    thrown: Thrown | None
    """Null when dice were entered by hand with no word on which were kept."""


class ScoreMove(_Logged):
    """A box is filled and the turn ends."""

    action: Literal["score"] = "score"
    dice: Dice
    category: Category
    points: int
    bonus: int
    """What the move added in upper and Yahtzee bonuses."""


class PassMove(_Logged):
    """A turn ends unscored."""

    action: Literal["pass"] = "pass"
    dice: Dice


class FinishMove(_Logged):
    """The game is ended early. `seat` is the one that was on turn."""

    action: Literal["finish"] = "finish"


class UndoMove(_Logged):
    """A move is taken back. `seat` and `round` are that move's."""

    action: Literal["undo"] = "undo"
    undone: int
    """The number of the move taken back."""


class JoinMove(_Logged):
    """A player takes a seat."""

    action: Literal["join"] = "join"
    name: str


class StartMove(_Logged):
    """The host, in `seat`, starts play."""

    action: Literal["start"] = "start"


class LeaveMove(_Logged):
    """The player in `seat` leaves or is removed."""

    action: Literal["leave"] = "leave"


class RematchMove(_Logged):
    """A rematch is made. `seat` asked for it; it is 0 in a game that is not online."""

    action: Literal["rematch"] = "rematch"
    next_game_id: str


Move = TypeAliasType(
    "Move",
    Annotated[
        RollMove
        | RerollMove
        | ScoreMove
        | PassMove
        | FinishMove
        | UndoMove
        | JoinMove
        | StartMove
        | LeaveMove
        | RematchMove,
        Field(discriminator="action"),
    ],
)
