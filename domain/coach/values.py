"""What the rest of the game is worth from each state, and so what each roll is worth now."""

from functools import reduce

import numpy as np

from domain.coach.box_scores import box_scores, has_jokers
from domain.coach.keeps import ROW, Indices, Values
from domain.rules.possible_cards import FIVE_ALIKE
from domain.rules.rulesets import Ruleset
from domain.rules.scorecard import Scorecard, upper_bonus

_JOKER_ROWS = np.array([ROW[roll] for roll in FIVE_ALIKE])


class StateValues:
    """`table[state]` is the points still to come; the upper bonus counts as paid at the end.

    A new one sees no further turns. An array of `states` has a row for each field of `State`
    and a column for each state.
    """

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.box_scores = box_scores(rules)
        subtotals = range(rules.upper_bonus_threshold + 1)
        bonus = np.array([upper_bonus(rules, subtotal) for subtotal in subtotals], np.float32)
        self.table: Values = np.broadcast_to(bonus, (1 << len(rules.boxes), 2, len(subtotals)))

    def expected_total(self, card: Scorecard) -> float:
        """Between turns."""
        return _banked(card) + float(self.table[self.box_scores.state(card)])

    def expected_totals(self, card: Scorecard) -> tuple[Values, Values]:
        """After each box score, without any new Yahtzee bonus; and after each roll's best one."""
        states = np.array(self.box_scores.state(card))[:, None]
        jokers = None
        if has_jokers(card.filled):
            jokers = np.array(self.box_scores.of_jokers(card.filled))[:, None]
        # In single precision a large total would lose its fourth decimal.
        after = self.score_values(states) + np.float64(_banked(card))
        return after[:, 0], self.roll_values(states, after, jokers)[:, 0]

    def score_values(self, states: Indices) -> Values:
        """The points of each box score with all that follows it; minus infinity in a filled box."""
        filled, earns, subtotal = states
        effects, places = self.box_scores.effects
        box, starts_earning, upper_points = effects[:, :, None]
        to_come = self.table[
            filled | box,
            earns | starts_earning,
            np.minimum(subtotal + upper_points, self.rules.upper_bonus_threshold),
        ]
        values: Values = np.where(filled & box, -np.inf, to_come).take(places, axis=0)
        values += self.box_scores.points
        return values

    def roll_values(self, states: Indices, after: Values, jokers: Indices | None) -> Values:
        """Each roll's best box score. With the Yahtzee box filled, `jokers` is from `of_jokers`."""
        best_by_part = [
            np.maximum.reduce(after.take(rows, axis=0)).take(places, axis=0)
            for rows, places in self.box_scores.of_rolls
        ]
        values: Values = reduce(np.maximum, best_by_part)
        if jokers is not None:
            _, earns, _ = states
            legal = after[jokers, np.arange(len(earns))].reshape(len(FIVE_ALIKE), -1, len(earns))
            values[_JOKER_ROWS] = legal.max(axis=1) + earns * self.rules.yahtzee_bonus
        return values


def _banked(card: Scorecard) -> int:
    return sum(card.filled.values()) + card.yahtzee_bonus
