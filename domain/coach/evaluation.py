"""Playing someone else's strategy, and adding up exactly what each of its choices gives away."""

from collections.abc import Callable
from math import nan, sqrt

import numpy as np

from domain.coach.keeps import BATCH, ROLLS, ROW, Values, thrown
from domain.coach.policy import DECIMALS, TurnPolicy
from domain.coach.position import Position
from domain.coach.self_play import DiceStream
from domain.coach.solver import Solution, solution
from domain.errors import RuleError
from domain.frozen import Frozen
from domain.game.legality import NO_ROLLS_LEFT, NOTHING_TO_REROLL
from domain.rules.categories import Category
from domain.rules.dice import Faces, in_order, thrown_to_keep
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard

Strategy = Callable[[Position], Category | Faces]
"""Gives the box to score, or the faces to keep."""


class Evaluation(Frozen):
    """A strategy's results. The standard errors of a single game are NaN."""

    games: int
    mean_total: float
    total_standard_error: float
    mean_loss: float
    """The expected points that it gives up in a game. Luck plays far less part in this."""
    loss_standard_error: float


def evaluate(rules: Ruleset, strategy: Strategy, games: int, seed: str) -> Evaluation:
    solved, stream = solution(rules), DiceStream(seed)
    totals, losses = [], []
    for start in range(0, games, BATCH):
        cards = [Scorecard()] * min(BATCH, games - start)
        loss = sum([_play_turn(rules, solved, strategy, cards, stream) for _ in rules.boxes])
        totals += [card.total(rules) for card in cards]
        losses.append(loss)
    mean_total, total_error = _mean_and_error(np.array(totals))
    mean_loss, loss_error = _mean_and_error(np.hstack(losses))
    return Evaluation(
        games=games,
        mean_total=mean_total,
        total_standard_error=total_error,
        mean_loss=mean_loss,
        loss_standard_error=loss_error,
    )


def _play_turn(
    rules: Ruleset, solved: Solution, strategy: Strategy, cards: list[Scorecard], stream: DiceStream
) -> Values:
    """Fills a box on each card, and returns what each gave up."""
    policy = TurnPolicy(rules, solved, solved.box_scores.states(*cards))
    loss, keeps = np.zeros(len(cards)), np.full(len(cards), ROW[()])
    playing = np.arange(len(cards))
    for rolls_left in reversed(range(rules.rolls_per_turn)):
        rolls = thrown(keeps, stream.draw(len(cards)))[playing]
        loss[playing] += policy.best_values(playing, rolls, rolls_left)
        keeps[playing] = rolls
        for game, roll in zip(playing.tolist(), rolls.tolist(), strict=True):
            card, dice = cards[game], ROLLS[roll]
            choice = strategy(Position(rules, card, dice, rolls_left))
            if isinstance(choice, Category):
                points = card.option(rules, dice, choice).points
                loss[game] -= policy.after_score[
                    solved.box_scores.row_of(card, dice, choice, points), game
                ]
                cards[game] = card.fill(rules, dice, choice, points)
            else:
                keeps[game] = keep = _checked_keep(dice, choice, rolls_left)
                loss[game] -= policy.after_keep[rolls_left][keep, game]
        playing = playing[keeps[playing] != rolls]
    return loss


def _checked_keep(dice: Faces, faces: Faces, rolls_left: int) -> int:
    if not rolls_left:
        raise RuleError(*NO_ROLLS_LEFT)
    if not any(thrown_to_keep(dice, faces)):
        raise RuleError(*NOTHING_TO_REROLL)
    return ROW[in_order(faces)]


def _mean_and_error(sample: Values) -> tuple[float, float]:
    error = sample.std(ddof=1) / sqrt(len(sample)) if len(sample) > 1 else nan
    return round(float(sample.mean()), DECIMALS), round(float(error), DECIMALS)
