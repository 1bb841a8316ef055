"""Playing for points, from many states at once. It takes the choice that advice ranks first."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from domain.coach.box_scores import packed, unpacked
from domain.coach.keeps import BATCH, Indices, Values, keep_values_by_throws, reroll_rows
from domain.coach.solver import Solution
from domain.rules.ruleset import Ruleset

DECIMALS = 4
"""Choices whose expected totals round alike are equal, whatever the last bits of their sums."""


class TurnPolicy:
    """One turn from each of some states. A `column` is a place among those states."""

    def __init__(
        self,
        rules: Ruleset,
        solved: Solution,
        states: Indices,
        dtype: type[np.floating] = np.float64,
    ) -> None:
        self._box_scores = solved.box_scores
        self._filled = states[0]
        self._card_order = [solved.rules.categories.index(box) for box in rules.categories]
        self.after_score = solved.score_values(states, dtype)
        self.after_roll = self._box_scores.roll_values(self._filled, self.after_score)
        by_throws = islice(keep_values_by_throws(self.after_roll), rules.rolls_per_turn - 1)
        self.after_keep = {left: each.copy() for left, each in enumerate(by_throws, start=1)}
        """By the rolls left."""

    def keeps(self, columns: Indices, rolls: Indices, rolls_left: int) -> Indices:
        """The row of the best keep, which is the roll itself where scoring is as good."""
        if not rolls_left:
            return rolls
        rows = reroll_rows().take(rolls, axis=0)
        worth = _pick(self.after_keep[rolls_left], rows, columns[:, None])
        bar = _as_good_as(worth.max(axis=1))
        best = rows[np.arange(len(rolls)), (worth >= bar[:, None]).argmax(axis=1)]
        return np.where(_pick(self.after_roll, rolls, columns) >= bar, rolls, best)

    def best_values(self, columns: Indices, rolls: Indices, rolls_left: int) -> Values:
        """What the best choice is worth."""
        best: Values = self.after_roll[rolls, columns]
        if rolls_left:
            after_keep = self.after_keep[rolls_left][reroll_rows()[rolls], columns[:, None]]
            best = np.maximum(best, after_keep.max(axis=1))
        return best

    def scores(self, columns: Indices, rolls: Indices) -> Indices:
        """The row of the best box score."""
        rows = self._box_scores.legal_rows(self._filled[columns], rolls)[:, self._card_order]
        worth = _pick(self.after_score, rows, columns[:, None])
        best = (worth >= _as_good_as(worth.max(axis=1))[:, None]).argmax(axis=1)
        chosen: Indices = rows[np.arange(len(rolls)), best]
        return chosen


def batches(states: Indices, size: int = BATCH) -> Iterator[tuple[Indices, Indices, Indices]]:
    """States that differ only in their totals play alike, and share a column.

    Yields some distinct states, the places of those that they stand for, and the columns of those.
    """
    keys = packed(states[:3])
    order = keys.argsort()
    distinct, starts, columns = np.unique(keys[order], return_index=True, return_inverse=True)
    bounds = [*starts[::size], len(keys)]
    for number, first in enumerate(range(0, len(distinct), size)):
        part = slice(bounds[number], bounds[number + 1])
        yield unpacked(distinct[first : first + size]), order[part], columns[part] - first


def _pick(values: Values, rows: Indices, columns: Indices) -> Values:
    picked: Values = values.take(rows * values.shape[1] + columns)
    return picked


def _as_good_as(best: Values) -> Values:
    """The least that rounds as the best does."""
    bar: Values = np.minimum(best, best.round(DECIMALS) - 0.5 * 10**-DECIMALS)
    return bar
