"""Questions about a roll or a position, asked from Python with no game around them."""

from collections.abc import Mapping

from domain import reading
from domain.coach import advice
from domain.coach import odds as exact
from domain.coach.position import checked_position
from domain.reading import TypedFaces, read_field, read_optional, word_reader
from domain.rolls import Roll, classified
from domain.rulesets import Joker


def classify(dice: TypedFaces) -> Roll:
    """The dice in order, their roll type, and their points in every box."""
    return classified(read_field(reading.read_dice, dice, "dice"))


def advise(
    dice: TypedFaces | None = None,
    rolls_left: int | None = None,
    *,
    scores: Mapping[str, int | None] | None = None,
    yahtzee_bonus: int = 0,
    joker: str = "forced",
) -> advice.Advice:
    """Every legal choice under the official rules, best first."""
    position = checked_position(
        scores=read_optional(reading.read_scores, scores, "scores") or {},
        yahtzee_bonus=read_field(reading.read_points, yahtzee_bonus, "yahtzee_bonus"),
        joker=read_field(word_reader(Joker), joker, "joker"),
        dice=read_optional(reading.read_dice, dice, "dice"),
        rolls_left=read_optional(reading.read_rolls_left, rolls_left, "rolls_left"),
    )
    return advice.advise(position)


def odds(dice: TypedFaces | None = None, rolls_left: int | None = None) -> exact.Odds:
    """The exact chance of each patterned lower box, when playing for that box alone."""
    return exact.odds(
        read_optional(reading.read_dice, dice, "dice"),
        read_optional(reading.read_rolls_left, rolls_left, "rolls_left"),
    )
