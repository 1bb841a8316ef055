"""What the coach is asked about: one card, and the turn so far. It never includes the seed."""

from typing import NamedTuple

from domain.errors import InputError
from domain.game.state import Game
from domain.rules.dice import Dice
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

ENDGAME_BOXES = 6


class Position(NamedTuple):
    rules: Ruleset
    card: Scorecard
    dice: Dice | None
    rolls_left: int
    """A whole turn's rolls while there are no dice."""

    @classmethod
    def between_turns(cls, rules: Ruleset, card: Scorecard) -> "Position":
        return cls(rules, card, None, rules.rolls_per_turn)

    @property
    def throws_left(self) -> int:
        """Dice that are showing count as a throw that keeps all five."""
        return self.rolls_left + (self.dice is not None)

    @property
    def is_endgame(self) -> bool:
        """Whether so few boxes are open that every way to finish can be followed."""
        return len(self.rules.boxes) - len(self.card.filled) <= ENDGAME_BOXES


def position_of(game: Game) -> Position:
    """The position of the seat on turn, in a game that is in play."""
    turn = game.current_turn
    return Position(game.rules, game.players[turn.seat].card, turn.dice, turn.rolls_left)


def checked_position(
    rules: Ruleset, card: Scorecard, dice: Dice | None = None, rolls_left: int | None = None
) -> Position:
    """Refuses a turn that cannot occur on this card."""
    if dice is not None and card.is_full(rules):
        raise InputError(
            "The card is full, so there is no box for these dice.", "dice", code="conflict"
        )
    return Position(rules, card, dice, checked_rolls_left(rules, dice, rolls_left))


def checked_rolls_left(rules: Ruleset, dice: Dice | None, rolls_left: int | None) -> int:
    """Dice and the rolls left come together. With neither, the whole turn is left."""
    if dice is None:
        if rolls_left is not None:
            raise InputError(
                "Give rolls_left only together with dice.", "rolls_left", code="conflict"
            )
        return rules.rolls_per_turn
    if rolls_left is None or not 0 <= rolls_left < rules.rolls_per_turn:
        raise InputError(
            f"With dice, give rolls_left: 0 to {rules.rolls_per_turn - 1}.",
            "rolls_left",
            code="required" if rolls_left is None else "out_of_range",
        )
    return rolls_left


def require_coach(rules: Ruleset) -> None:
    if not rules.has_coach:
        raise InputError(
            f"The coach does not know the {rules.name} rules.", "ruleset", code="conflict"
        )
