"""Functions of a roll or a position, with no game around them."""

from collections.abc import Mapping

from domain.coach import advice
from domain.coach import odds as exact
from domain.coach.position import checked_position
from domain.library.arguments import read_given
from domain.parsing.cards import read_card
from domain.parsing.dice import TypedFaces, read_dice
from domain.parsing.text import read_field
from domain.rules.rulesets import OFFICIAL, VARIANTS
from domain.tools.rolls import ClassifiedRoll, classified


def classify(dice: TypedFaces) -> ClassifiedRoll:
    """The dice in order, their roll type, and their points in every box."""
    return classified(read_field(read_dice, dice, "dice"))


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
    rules = VARIANTS[OFFICIAL.name, given.get("joker", OFFICIAL.joker)]
    card = read_card(rules, given.get("scores"), given.get("yahtzee_bonus"))
    return advice.advise(checked_position(rules, card, given.get("dice"), given.get("rolls_left")))


def odds(dice: TypedFaces | None = None, rolls_left: int | None = None) -> exact.Odds:
    """The exact chance of each patterned lower box, when playing for that box alone."""
    return exact.odds(**read_given(dice=dice, rolls_left=rolls_left))
