"""Every legal choice in a position, with the final total that it leads to on average."""

from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, SerializeAsAny
from typing_extensions import TypeAliasType

from domain.coach.keeps import ROW, Values, keep_values, keeps_of
from domain.coach.position import Position
from domain.coach.solver import solution
from domain.coach.values import StateValues
from domain.frozen import Frozen
from domain.rules.categories import Category
from domain.rules.dice import Dice, Faces, Thrown, in_order, thrown_to_keep
from domain.rules.scorecard import placements

DECIMALS = 4


class RerollChoice(Frozen):
    """Keep some dice and throw the rest."""

    action: Literal["reroll"] = "reroll"
    keep_faces: Faces
    """The faces to keep, in ascending order."""
    reroll: Thrown
    """The same choice by position: true for each die to throw."""
    expected_total: float
    """The mean final total after this choice, with best play from then on."""
    loss: float
    """The expected points given up against the best choice."""


class ScoreChoice(Frozen):
    """Fill a box and end the turn."""

    action: Literal["score"] = "score"
    category: Category
    """The box to fill."""
    points: int
    """What is written in the box, without any bonus."""
    expected_total: float
    """The mean final total after this choice, with best play from then on."""
    loss: float
    """The expected points given up against the best choice."""


Choice = TypeAliasType(
    "Choice", Annotated[RerollChoice | ScoreChoice, Field(discriminator="action")]
)


class Advice(Frozen):
    """What a position is worth, and what to do in it."""

    expected_total: float
    """The mean final total with best play, including the points already on the card."""
    # Each choice serialises as its own class, which takes half the time of going by the union.
    choices: list[SerializeAsAny[Choice]]
    """Every legal, distinct choice, best first. Empty without dice."""


def advise(position: Position, values: StateValues | None = None) -> Advice:
    """By default the advice looks to the end of the game, which needs the rules solved.

    Among equals, scores come first, in the card's order, and then the rerolls that keep most.
    """
    values = values or solution(position.rules)
    if position.dice is None:
        total = values.expected_total(position.card)
        return Advice(expected_total=round(total, DECIMALS), choices=[])
    choices, totals = _choices(position, position.dice, values)
    # Rounding first makes equal choices tie, whatever the last bits of their sums.
    totals = totals.round(DECIMALS)
    order = (-totals).argsort(kind="stable").tolist()
    losses = (totals[order[0]] - totals).round(DECIMALS)
    for choice, total, loss in zip(choices, totals.tolist(), losses.tolist(), strict=True):
        choice["expected_total"] = total
        choice["loss"] = loss
    ranked = [choices[place] for place in order]
    return Advice.model_validate({"expected_total": ranked[0]["expected_total"], "choices": ranked})


def _choices(
    position: Position, dice: Dice, values: StateValues
) -> tuple[list[dict[str, Any]], Values]:
    """As plain fields, since validating them all at once is faster than a model at a time."""
    rules, card, _, rolls_left = position
    box_scores = values.box_scores
    state = np.array(box_scores.state(card))[:, None]
    after_score = values.score_values(state) + state[3]
    legal = placements(rules, card.filled, dice).items()
    choices: list[dict[str, Any]] = [
        {"action": "score", "category": box, "points": points} for box, points in legal
    ]
    totals = after_score.take([box_scores.row_of(card, dice, *score) for score in legal])
    if not rolls_left:
        return choices, totals
    roll = in_order(dice)
    keeps = keeps_of(roll)[1:]
    ranks = tuple([roll.index(face) + 1 for face in dice])
    choices += [
        {"action": "reroll", "keep_faces": keep, "reroll": thrown}
        for keep, thrown in zip(keeps, _thrown_for_each_keep(ranks), strict=True)
    ]
    after_roll = box_scores.roll_values(state[0], after_score)[:, 0]
    after_keep = keep_values(after_roll, rolls_left).take([ROW[keep] for keep in keeps])
    return choices, np.concatenate([totals, after_keep])


@cache
def _thrown_for_each_keep(ranks: Dice) -> list[Thrown]:
    """Only how the dice compare matters here, which leaves 541 cases of 7,776."""
    return [thrown_to_keep(ranks, keep) for keep in keeps_of(in_order(ranks))[1:]]
