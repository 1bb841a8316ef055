"""Every way a turn can end, read off the engine into arrays. No scoring is stated here.

An array of `states` has a row for each field of `State`, and a column for each state.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.coach.keeps import ROLLS, ROW, Indices, Values
from domain.rules.categories import UPPER_BOX, UPPER_FACE, Category
from domain.rules.dice import DICE_COUNT, Dice
from domain.rules.possible_cards import FIVE_ALIKE
from domain.rules.ruleset import Ruleset
from domain.rules.scorecard import Scorecard, is_extra_yahtzee, placements

_FIVE_ALIKE_ROWS = np.array([ROW[roll] for roll in FIVE_ALIKE])
_SHIFTS = np.array([[0], [15], [16], [23]])  # Fifteen boxes, one bit, and a subtotal up to 105.
# Any split of the card gives the same answers. Within these parts most rolls score alike.
_PARTS_OF_CARD = (slice(0, 3), slice(3, 6), slice(6, None))


class State(NamedTuple):
    """A card between turns. Its total makes no difference to the points still to come."""

    filled: int
    """One bit for each box."""
    yahtzee_earns: int
    """1 if an extra Yahtzee would earn its bonus, else 0."""
    upper_subtotal: int
    """Counted no further than the threshold of the bonus."""
    total: int
    """Without the upper bonus, which counts as paid at the end."""


class BoxScore(NamedTuple):
    category: Category
    points: int
    extra_yahtzee: bool


class Distinct(NamedTuple):
    """A table without its repeated columns, so that work on each is done once."""

    columns: Indices
    places: Indices
    """For each of the original columns, its place in `columns`."""

    @classmethod
    def among(cls, table: Indices) -> "Distinct":
        columns, places = np.unique(table, axis=1, return_inverse=True)
        return cls(columns, places.ravel())


class BoxScores:
    """Each box score has a row in the arrays. A last row stands for a box that is not legal."""

    def __init__(self, rules: Ruleset) -> None:
        if not rules.has_coach:
            raise ValueError("The coach needs rules under which every turn fills a box.")
        self.rules = rules
        self.bit = {box: 1 << place for place, box in enumerate(rules.categories)}
        self.upper_bits = self.bits(UPPER_FACE)
        self.has_extra_yahtzees = bool(rules.joker or rules.yahtzee_bonus)
        self.row: dict[BoxScore, int] = {}

        ordinary = np.array([self._number((), roll) for roll in ROLLS])
        ordinary_count = len(self.row)
        self._legal = np.stack([ordinary] * 4)
        """By `_situation`, roll and box: the row of its score."""
        if self.has_extra_yahtzees:
            for roll in FIVE_ALIKE:
                for situation, filled in enumerate(_situations(rules, roll), start=1):
                    self._legal[situation, ROW[roll]] = self._number(filled, roll)
        self._own_bits = np.array([self.bit.get(UPPER_BOX[roll[0]], 0) for roll in ROLLS])
        upper_open = (
            ~np.arange(self.upper_bits + 1)[:, None] & [self.bits([box]) for box in UPPER_FACE] > 0
        )
        self._upper_points_to_come = upper_open @ [
            DICE_COUNT * face for face in UPPER_FACE.values()
        ]
        self._lower_bits = self.bits(rules.categories) - self.upper_bits

        effects = [self.state(Scorecard(filled={box: points})) for box, points, _ in self.row]
        self.effects = np.array([*effects, State(self.bits(rules.categories), 0, 0, 0)]).T
        """For each row, the state of a card that holds nothing else."""
        self.distinct_effects = Distinct.among(self.effects[:3])
        self.extra_rows = slice(ordinary_count, len(self.row))
        self.of_rolls = [Distinct.among(p) for part in _PARTS_OF_CARD if len(p := ordinary.T[part])]
        """For each part of the card and each roll, its rows when no joker applies."""

    def bits(self, boxes: Iterable[Category]) -> int:
        return sum([self.bit.get(box, 0) for box in boxes])

    def state(self, card: Scorecard) -> State:
        return State(
            self.bits(card.filled),
            int(card.extra_yahtzee_bonus(self.rules, FIVE_ALIKE[0]) > 0),
            min(card.upper_subtotal, self.rules.upper_bonus_threshold),
            sum(card.filled.values()) + card.yahtzee_bonus,
        )

    def states(self, *cards: Scorecard) -> Indices:
        return self._merged(np.array([self.state(card) for card in cards]).T)

    def after(self, states: Indices, rows: Indices) -> Indices:
        """Each state once its row has been scored."""
        filled, earns, subtotal, total = states
        box, starts_earning, upper_points, points = self.effects.take(rows, axis=1)
        subtotal = np.minimum(subtotal + upper_points, self.rules.upper_bonus_threshold)
        total = total + points + (rows >= self.extra_rows.start) * earns * self.rules.yahtzee_bonus
        return self._merged(np.array([filled | box, earns | starts_earning, subtotal, total]))

    def _merged(self, states: Indices) -> Indices:
        """A subtotal from which the bonus cannot be won counts as 0, which leaves fewer states."""
        filled, _, subtotal, _ = states
        within_reach = self._upper_points_to_come.take(filled & self.upper_bits)
        subtotal *= subtotal + within_reach >= self.rules.upper_bonus_threshold
        return states

    def row_of(self, card: Scorecard, dice: Dice, category: Category, points: int) -> int:
        extra = self.has_extra_yahtzees and is_extra_yahtzee(card.filled, dice)
        return self.row[BoxScore(category, points, extra)]

    def open_rows(self, filled: Indices) -> NDArray[np.bool_]:
        """For each row and card, whether the row's box is open and the score can occur."""
        is_open: NDArray[np.bool_] = self.effects[0, :, None] & filled == 0
        is_open[self.extra_rows] &= filled & self.bit.get(Category.YAHTZEE, 0) > 0
        is_open[-1] = False
        return is_open

    def legal_rows(self, filled: Indices, rolls: Indices) -> Indices:
        """For each card with its roll, a row for each box. Filled boxes are not left out."""
        return self._legal[self._situation(filled, rolls), rolls]

    def roll_values(self, filled: Indices, after: Values) -> Values:
        """What each roll is worth in its best box, given what each row is worth to each state."""
        best_by_part = [
            np.maximum.reduce(after.take(rows, axis=0)).take(places, axis=0)
            for rows, places in self.of_rolls
        ]
        values: Values = reduce(lambda best, part: np.maximum(best, part, out=best), best_by_part)
        if self.has_extra_yahtzees and (filled & self.bit[Category.YAHTZEE]).any():
            by_situation = after.take(self._legal[:, _FIVE_ALIKE_ROWS], axis=0).max(axis=2)
            situation = self._situation(filled, _FIVE_ALIKE_ROWS[:, None])
            values[_FIVE_ALIKE_ROWS] = np.take_along_axis(by_situation, situation[None], axis=0)[0]
        return values

    def _situation(self, filled: Indices, rolls: Indices) -> Indices:
        """0 with the Yahtzee box open, and then 1 to 3 as `_situations` lists them."""
        extra = filled & self.bit.get(Category.YAHTZEE, 0) > 0
        own_filled = filled & self._own_bits[rolls] > 0
        lower_filled = filled & self._lower_bits == self._lower_bits
        situation: Indices = extra * (1 + own_filled * (1 + lower_filled))
        return situation

    def _number(self, filled: Iterable[Category], roll: Dice) -> list[int]:
        """The row of the roll's score in each box. A score that is new gets the next row."""
        filled = set(filled)
        extra, legal = is_extra_yahtzee(filled, roll), placements(self.rules, filled, roll)
        return [
            self.row.setdefault(BoxScore(box, legal[box], extra), len(self.row))
            if box in legal
            else -1
            for box in self.rules.categories
        ]


def packed(states: Indices) -> Indices:
    """One number for each state, which is quicker to sort and to look up."""
    keys: Indices = np.bitwise_or.reduce(states << _SHIFTS[: len(states)])
    return keys


def unpacked(keys: Indices) -> Indices:
    states: Indices = keys >> _SHIFTS
    states[:-1] &= (1 << np.diff(_SHIFTS, axis=0)) - 1
    return states


def _situations(rules: Ruleset, roll: Dice) -> list[set[Category]]:
    """The emptiest card for each way that a joker rule can treat an extra Yahtzee."""
    own_box = UPPER_BOX[roll[0]]
    lower = rules.box.keys() - UPPER_FACE.keys()
    return [{Category.YAHTZEE}, {Category.YAHTZEE, own_box}, {*lower, own_box}]


@lru_cache(64)
def box_scores(essentials: Ruleset) -> BoxScores:
    return BoxScores(essentials)
