"""What the coach is asked about: one card, and the turn so far. It never includes the seed."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from domain.categories import Category
from domain.coach.outcomes import JOKER_ROLLS, joker_placements, outcomes
from domain.dice import Dice
from domain.errors import InputError
from domain.game import Game
from domain.reading import read_category
from domain.rulesets import OFFICIAL, VARIANTS, Joker, Ruleset
from domain.scorecard import Scorecard


class Position(NamedTuple):
    rules: Ruleset
    card: Scorecard
    dice: Dice | None
    rolls_left: int
    """A whole turn's rolls while there are no dice."""


def position_of(game: Game) -> Position:
    """The position of the seat on turn, in a game that is in play."""
    turn = game.current_turn
    return Position(game.rules, game.players[turn.seat].card, turn.dice, turn.rolls_left)


def checked_position(
    *,
    scores: Mapping[str, int | None] | None = None,
    yahtzee_bonus: int = 0,
    joker: Joker | None = OFFICIAL.joker,
    dice: Dice | None = None,
    rolls_left: int | None = None,
) -> Position:
    """A position from its description, unless play could not lead to it. An open box is None."""
    rules = VARIANTS[OFFICIAL.name, joker]
    card = Scorecard(filled=dict(_filled_boxes(rules, scores or {})), yahtzee_bonus=yahtzee_bonus)
    _check_yahtzee_bonus(rules, card)
    if dice is not None and card.is_full(rules):
        raise InputError("The card is full, so there is no box for these dice.", "dice")
    return Position(rules, card, dice, checked_rolls_left(rules, dice, rolls_left))


def checked_rolls_left(rules: Ruleset, dice: Dice | None, rolls_left: int | None) -> int:
    """Dice and the rolls left come together. With neither, the whole turn is left."""
    if dice is None:
        if rolls_left is not None:
            raise InputError("Give rolls_left only together with dice.", "rolls_left")
        return rules.rolls_per_turn
    if rolls_left is None or not 0 <= rolls_left < rules.rolls_per_turn:
        raise InputError(
            f"With dice, give rolls_left: 0 to {rules.rolls_per_turn - 1}.", "rolls_left"
        )
    return rolls_left


def _filled_boxes(
    rules: Ruleset, scores: Mapping[str, int | None]
) -> Iterator[tuple[Category, int]]:
    known = outcomes(rules)
    for key, points in scores.items():
        if points is None:
            continue
        box = read_category(key)
        if (box, points) not in known.row:
            possible = ", ".join(map(str, known.points_in(box)))
            detail = f"The {box.label} category can only hold one of {possible}."
            raise InputError(detail, "scores", key)
        yield box, points


def _check_yahtzee_bonus(rules: Ruleset, card: Scorecard) -> None:
    if not card.yahtzee_bonus:
        return
    claimed, rest = divmod(card.yahtzee_bonus, rules.yahtzee_bonus)
    if claimed < 0 or rest:
        detail = f"The Yahtzee bonus is 0 or a positive multiple of {rules.yahtzee_bonus}."
    elif not card.extra_yahtzee_bonus(rules, JOKER_ROLLS[0]):
        detail = "There is no Yahtzee bonus without a Yahtzee scored in its own category."
    else:
        possible = len(list(islice(_joker_boxes(rules, card), min(claimed, len(card.filled)))))
        if possible == claimed:
            return
        detail = f"These scores allow a Yahtzee bonus of {possible * rules.yahtzee_bonus} at most."
    raise InputError(detail, "yahtzee_bonus")


def _joker_boxes(rules: Ruleset, card: Scorecard) -> Iterator[Category]:
    """The boxes that an extra Yahtzee could have filled, each judged apart from the others."""
    for box, points in card.filled.items():
        if (box, points) in outcomes(rules).by_joker and any(
            legal.get(box) == points for legal in joker_placements(rules, card.filled, box)
        ):
            yield box
