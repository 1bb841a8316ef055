"""What the rest of the game is worth from each state, and so what each box score is worth now."""

import numpy as np

from domain.coach.box_scores import box_scores
from domain.coach.keeps import Indices, Values
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard, upper_bonus


class StateValues:
    """Looks no further than this turn: all that is to come after it is the upper bonus."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules = rules.essentials
        self.box_scores = box_scores(rules)
        subtotals = range(rules.upper_bonus_threshold + 1)
        self.bonus = np.array([upper_bonus(rules, subtotal) for subtotal in subtotals], np.float32)
        self._points = self.box_scores.effects[3, :, None].astype(np.float32)

    def to_come(self, filled: Indices, earns: Indices, subtotal: Indices) -> Values:
        """The points that each state can still expect, its upper bonus included."""
        return self.bonus.take(subtotal)

    def expected_total(self, card: Scorecard) -> float:
        """Between turns."""
        filled, earns, subtotal, total = np.array(self.box_scores.state(card))
        return int(total) + float(self.to_come(filled, earns, subtotal))

    def final_totals(self, states: Indices) -> Indices:
        """Of full cards."""
        totals: Indices = states[3] + self.bonus.take(states[2]).astype(np.intp)
        return totals

    def score_values(self, states: Indices, dtype: type[np.floating] = np.float64) -> Values:
        """The points of each row with all that follows it; minus infinity where it is not legal."""
        filled, earns, subtotal = states[:3]
        effects, places = self.box_scores.distinct_effects
        box, starts_earning, upper_points = effects[:, :, None]
        subtotal = np.minimum(subtotal + upper_points, self.rules.upper_bonus_threshold)
        to_come = self.to_come(filled | box, earns | starts_earning, subtotal)
        to_come[filled & box > 0] = -np.inf
        after = to_come.take(places, axis=0)
        after += self._points
        after[-1] = -np.inf
        values: Values = after.astype(dtype, copy=False)
        values[self.box_scores.extra_rows] += earns * self.rules.yahtzee_bonus
        return values
