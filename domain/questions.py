"""Questions about a roll or a position, asked from Python with no game around them."""

from collections.abc import Mapping

from domain import reading
from domain.arguments import read_given
from domain.coach import advice
from domain.coach import odds as exact
from domain.coach.position import checked_position
from domain.reading import TypedFaces, read_field
from domain.rolls import ClassifiedRoll, classified


def classify(dice: TypedFaces) -> ClassifiedRoll:
    """The dice in order, their roll type, and their points in every box."""
    return classified(read_field(reading.read_dice, dice, "dice"))


def advise(
    dice: TypedFaces | None = None,
    rolls_left: int | None = None,
    *,
    scores: Mapping[str, int | None] | None = None,
    yahtzee_bonus: int | None = None,
    joker: str | None = None,
) -> advice.Advice:
    """Every legal choice under the official rules, best first."""
    given = read_given(
        dice=dice, rolls_left=rolls_left, scores=scores, yahtzee_bonus=yahtzee_bonus, joker=joker
    )
    return advice.advise(checked_position(**given))


def odds(dice: TypedFaces | None = None, rolls_left: int | None = None) -> exact.Odds:
    """The exact chance of each patterned lower box, when playing for that box alone."""
    return exact.odds(**read_given(dice=dice, rolls_left=rolls_left))
