"""Every legal choice in a position, with the total that it leads to and its chance of a goal."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field, SerializeAsAny
from typing_extensions import TypeAliasType

from domain.coach.box_scores import BoxScores
from domain.coach.distribution import distribution
from domain.coach.endgame import Endgame, endgame
from domain.coach.goals import CHANCE_DECIMALS, Goal, GoalName
from domain.coach.keeps import ROW, Values, keep_values, keeps_of
from domain.coach.policy import DECIMALS
from domain.coach.position import Position
from domain.coach.solver import solution
from domain.coach.values import StateValues
from domain.frozen import Frozen
from domain.rules.categories import Category
from domain.rules.dice import Dice, Faces, Thrown, in_order, thrown_to_keep
from domain.rules.scorecard import placements


class RerollChoice(Frozen):
    """Keep some dice and throw the rest."""

    action: Literal["reroll"] = "reroll"
    keep_faces: Faces
    """The faces to keep, in ascending order."""
    reroll: Thrown
    """The same choice by position: true for each die to throw."""
    expected_total: float
    """The mean final total after this choice, with best play for points from then on."""
    loss: float
    """The expected points given up against the best choice for points."""
    chance: float | None = None
    """Of reaching the goal, with best play for it. Null for points, or with over six boxes open."""


class ScoreChoice(Frozen):
    """Fill a box and end the turn."""

    action: Literal["score"] = "score"
    category: Category
    """The box to fill."""
    points: int
    """What is written in the box, without any bonus."""
    expected_total: float
    """The mean final total after this choice, with best play for points from then on."""
    loss: float
    """The expected points given up against the best choice for points."""
    chance: float | None = None
    """Of reaching the goal, with best play for it. Null for points, or with over six boxes open."""


Choice = TypeAliasType(
    "Choice", Annotated[RerollChoice | ScoreChoice, Field(discriminator="action")]
)


class Advice(Frozen):
    """What a position is worth, and what to do in it."""

    expected_total: float
    """The mean final total with best play for points, including the points already on the card."""
    # Each choice serialises as its own class, which takes half the time of going by the union.
    choices: list[SerializeAsAny[Choice]]
    """Every legal, distinct choice, best first. Empty without dice."""
    goal: GoalName = "points"
    chance: float | None = None
    """Of reaching the target, or of winning. Null for points."""
    exact: bool = True
    """False if `chance` rests on a sample, because some card has over six boxes open."""


def advise(position: Position, values: StateValues | None = None) -> Advice:
    """For points. By default it looks to the end of the game, which needs the rules solved.

    Among equals, scores come first, in the card's order, and then the rerolls that keep most.
    """
    return _advice(position, values or solution(position.rules))


def advise_for(position: Position, goal: Goal | None) -> Advice:
    """Heavy work, unless `goal` is None, which stands for points."""
    if goal is None:
        return advise(position)
    rules, card, _, _ = position
    payoff = goal.payoff(rules)
    if position.is_endgame:
        table = endgame(rules, card, payoff)
        advice = _advice(position, solution(rules), table)
        chance = advice.choices[0].chance if advice.choices else table.chance(card)
    else:
        advice, chance = advise(position), payoff.expected(distribution(position))
    assert chance is not None
    exact = payoff.exact and position.is_endgame
    return advice.replace(goal=goal.name, chance=round(chance, CHANCE_DECIMALS), exact=exact)


def _advice(position: Position, values: StateValues, table: Endgame | None = None) -> Advice:
    rules, card, dice, _ = position
    if dice is None:
        return Advice(expected_total=round(values.expected_total(card), DECIMALS), choices=[])
    box_scores = values.box_scores
    state = np.array(box_scores.state(card))[:, None]
    legal = placements(rules, card.filled, dice)
    choices = _choices(position, dice, legal)
    totals = _worth(position, dice, legal, box_scores, values.score_values(state) + state[3])
    totals = totals.round(DECIMALS)
    best = totals.max()
    figures = {"expected_total": totals, "loss": (best - totals).round(DECIMALS)}
    ranking = [-totals]
    if table:
        chances = _worth(
            position, dice, legal, box_scores, table.score_values(box_scores.states(card))
        )
        figures["chance"] = chances.round(CHANCE_DECIMALS)
        ranking.append(-figures["chance"])
    for name, column in figures.items():
        for choice, figure in zip(choices, column.tolist(), strict=True):
            choice[name] = figure
    ranked = [choices[place] for place in np.lexsort(ranking).tolist()]
    return Advice.model_validate({"expected_total": float(best), "choices": ranked})


def _choices(position: Position, dice: Dice, legal: Mapping[Category, int]) -> list[dict[str, Any]]:
    """As plain fields, since validating them all at once is faster than a model at a time."""
    choices: list[dict[str, Any]] = [
        {"action": "score", "category": box, "points": points} for box, points in legal.items()
    ]
    if position.rolls_left:
        roll = in_order(dice)
        ranks = tuple([roll.index(face) + 1 for face in dice])
        choices += [
            {"action": "reroll", "keep_faces": keep, "reroll": thrown}
            for keep, thrown in zip(keeps_of(roll)[1:], _thrown_for_each_keep(ranks), strict=True)
        ]
    return choices


def _worth(
    position: Position,
    dice: Dice,
    legal: Mapping[Category, int],
    box_scores: BoxScores,
    after_score: Values,
) -> Values:
    """What each of `_choices` is worth, given what each box score is."""
    _, card, _, rolls_left = position
    worth = after_score.take([box_scores.row_of(card, dice, *score) for score in legal.items()])
    if not rolls_left:
        return worth
    after_roll = box_scores.roll_values(np.array([box_scores.bits(card.filled)]), after_score)
    keeps = [ROW[keep] for keep in keeps_of(in_order(dice))[1:]]
    return np.concatenate([worth, keep_values(after_roll[:, 0], rolls_left).take(keeps)])


@cache
def _thrown_for_each_keep(ranks: Dice) -> list[Thrown]:
    """Only how the dice compare matters here, which leaves 541 cases of 7,776."""
    return [thrown_to_keep(ranks, keep) for keep in keeps_of(in_order(ranks))[1:]]
