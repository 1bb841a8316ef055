"""Estimated values, for a card with too many states to solve. `fitting.py` finds the weights.

A state is described by some inputs: a constant 1, a 1 for each open cell, and for each column a
few numbers about its bonuses. Its value is a weighted sum of the products of two inputs. There are
separate weights for each number of open cells, and for some numbers of saved rolls.
"""

from math import comb

import numpy as np

from domain.coach.box_scores import BoxScores
from domain.coach.costs import most_fitted_saved_rolls
from domain.coach.keeps import Indices, Values
from domain.coach.states import States
from domain.coach.values import StateValues
from domain.rules.ruleset import Ruleset

# An upper box usually gets 45 to 90% of the dice, depending on the rules and on what else is open.
_SHARES_OF_DICE = (0.45, 0.6, 0.7, 0.8, 0.9)
# With enough saved rolls, a player can make every die count in an upper box.
_SHARES_WITH_SAVED_ROLLS = (0.5, 0.65, 0.8, 0.9, 1)
# The numbers of saved rolls that get weights of their own, as shares of the highest.
_FITTED_SAVED_ROLLS = (0, 0.09, 0.18, 0.32, 0.5, 0.73, 1)


class Estimate(StateValues):
    """Its methods take states that all have the same number of open cells."""

    exact = False

    def __init__(self, rules: Ruleset) -> None:
        """Until it is fitted, it knows only the values of full cards."""
        super().__init__(rules)
        rules, cells = self.rules, len(rules.cells)
        shares = np.multiply(_FITTED_SAVED_ROLLS, most_fitted_saved_rolls(rules))
        self.fitted_saved_rolls: Indices = np.unique(shares.round().astype(np.intp))
        self._interpolation = _interpolation(self.fitted_saved_rolls)
        self._bonus_inputs, self.paired_bonus_inputs = _bonus_inputs(self.box_scores)
        size = len(self._bonus_inputs)
        self.input_count = 1 + cells + size * len(rules.columns)
        starts = [1 + cells + size * column for column in range(len(rules.columns))]
        self.column_inputs = [slice(start, start + size) for start in starts]
        """Where each column's bonus inputs are among all inputs."""
        shape = (cells + 1, len(self.fitted_saved_rolls), self.input_count, self.input_count)
        self.weights = np.zeros(shape)
        """By open cells, fitted saved rolls, and two inputs. Each pair's weight is there twice.

        Two inputs from one column's bonuses have no weight, nor has a cell with itself.
        """
        for inputs, bonus in zip(self.column_inputs, self.bonuses[:, -1], strict=True):
            is_won = inputs.stop - 1
            if bonus:
                self.weights[0, :, 0, is_won] = self.weights[0, :, is_won, 0] = bonus

    @property
    def nbytes(self) -> int:
        return self.weights.nbytes + self._bonus_inputs.nbytes

    def inputs(self, states: States) -> Values:
        """By input and state."""
        is_open = ~states.filled >> np.arange(len(self.rules.cells))[:, None] & 1
        columns = [
            self._column_inputs(column, states.filled, states.has_yahtzee, subtotal)
            for column, subtotal in enumerate(states.subtotals)
        ]
        return np.vstack([np.ones(states.size), is_open, *columns])

    def to_come(self, states: States, most_saved: int) -> Values:
        values = weighted_sums(self.weights[self._open_cells(states)], self.inputs(states))
        return self._for_saved_rolls(values, most_saved)

    def to_come_after_effects(self, states: States, most_saved: int) -> Values:
        """A score changes few inputs, so this works out only how it changes the value."""
        effects, threshold = self.box_scores.effects, self.rules.upper_bonus_threshold
        weights, inputs = self.weights[self._open_cells(states) - 1], self.inputs(states)
        # In these subscripts: f for fitted saved rolls, i and j for inputs, e effect and s state.
        slopes = np.einsum("fij,js->fis", weights, inputs)
        before = np.einsum("fis,is->fs", slopes, inputs) / 2
        values = before[:, None] - slopes[:, 1 + effects.cell]
        for column, own in enumerate(self.column_inputs):
            chosen = np.flatnonzero(effects.cell // len(self.rules.boxes) == column)
            subtotal = states.subtotals[column] + effects.upper_points[column, chosen, None]
            change = self._column_inputs(
                column,
                states.filled | effects.bit[chosen, None],
                states.has_yahtzee | effects.makes_yahtzee[chosen, None],
                np.minimum(subtotal, threshold),
            )
            change -= inputs[own, None]
            with_filled_cell = weights[:, 1 + effects.cell[chosen], own]
            gain = np.einsum("ies,fis->fes", change, slopes[:, own])
            values[:, chosen] += gain - np.einsum("ies,fei->fes", change, with_filled_cell)
        return self._for_saved_rolls(values, most_saved)

    def _open_cells(self, states: States) -> int:
        return len(self.rules.cells) - int(states.filled[0]).bit_count()

    def _column_inputs(
        self, column: int, filled: Indices, has_yahtzee: Indices, subtotal: Indices
    ) -> Values:
        _, _, cards, subtotals = self._bonus_inputs.shape
        index = (has_yahtzee * cards + self.box_scores.upper_bits(filled, column)) * subtotals
        by_index = self._bonus_inputs.reshape(-1, 2 * cards * subtotals)
        inputs: Values = by_index.take(index + subtotal, axis=1)
        return inputs

    def _for_saved_rolls(self, fitted: Values, most_saved: int) -> Values:
        mix = self._interpolation[: most_saved + 1]
        values: Values = np.einsum("rf,f...->r...", mix, fitted.astype(np.float32))
        return values


def weighted_sums(weights: Values, inputs: Values) -> Values:
    """By fitted saved rolls and state. A matrix product could start threads, unlike einsum."""
    sums: Values = np.einsum("fis,is->fs", np.einsum("fij,js->fis", weights, inputs), inputs)
    return sums / 2


def _bonus_inputs(box_scores: BoxScores) -> tuple[Values, int]:
    """A table by input, `has_yahtzee`, filled upper boxes and subtotal.

    Also returns how many of the inputs, from the first, are worth pairing with other inputs.
    """
    upper = box_scores.upper
    shape = (2, *upper.possible.shape)
    has_yahtzee, _, subtotal = np.indices(shape)
    paired, unpaired = [has_yahtzee] * box_scores.tracks_yahtzee, []
    if box_scores.rules.upper_bonus:
        shares = _SHARES_WITH_SAVED_ROLLS if box_scores.rules.saved_rolls else _SHARES_OF_DICE
        chances = [_bonus_chances(box_scores, share) for share in shares]
        paired += chances
        unpaired = [*(chance * (1 - chance) for chance in chances), subtotal == upper.threshold]
    inputs = [np.broadcast_to(each, shape) for each in (*paired, *unpaired)]
    return np.array(inputs, np.float64).reshape(-1, *shape), len(paired)


def _bonus_chances(box_scores: BoxScores, share: float) -> Values:
    """By filled upper boxes and subtotal, if each open box gets about this share of the dice."""
    upper, dice = box_scores.upper, box_scores.rules.dice_count
    binomial = [comb(dice, n) * share**n * (1 - share) ** (dice - n) for n in range(dice + 1)]
    # A player chooses where each roll goes, so a box varies less than its dice. Squaring mimics it.
    of_count = np.square(binomial) / np.square(binomial).sum()
    subtotals = np.arange(upper.threshold + 1)
    chances: Values = (subtotals == upper.threshold)[None] * 1.0
    for points in upper.points:
        after = chances[:, np.minimum(subtotals[:, None] + points, upper.threshold)]
        chances = np.vstack([(after * of_count).sum(axis=2), chances])
    return chances


def _interpolation(fitted: Indices) -> Values:
    """By saved rolls and fitted number: how to mix the fitted values into one for those rolls.

    It is linear. A curve can overshoot, and over many turns its errors add up.
    """
    saved_rolls = np.arange(fitted[-1] + 1)
    mixes = [np.interp(saved_rolls, fitted, fitted == number) for number in fitted]
    return np.array(mixes, np.float32).T
