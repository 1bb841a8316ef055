"""The states that need solving, in an order where each depends only on those before it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from domain.coach.box_scores import BoxScores
from domain.coach.keeps import Indices
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.possible_cards import possible_points


class Stage(NamedTuple):
    """The cards with a given number of boxes filled."""

    filled: Indices
    stand_in: Indices
    """For each card and upper subtotal, the subtotal that is solved in its place."""
    states: Indices
    """To be solved. They have no row of totals."""


def stages(box_scores: BoxScores) -> Iterator[Stage]:
    """From cards with one box open to the empty card."""
    boxes = len(box_scores.rules.boxes)
    cards = np.arange(1 << boxes)
    # The upper boxes have the lowest bits.
    stand_ins = np.array(
        [_stand_ins(box_scores, bits) for bits in range(box_scores.upper_bits + 1)]
    )
    can_earn = box_scores.bit[Category.YAHTZEE] if box_scores.rules.yahtzee_bonus else 0
    for count in reversed(range(boxes)):
        filled = cards[np.bitwise_count(cards) == count]
        stand_in = stand_ins[filled & box_scores.upper_bits]
        card, subtotal = np.nonzero(stand_in == np.arange(stand_in.shape[1]))
        states = np.array([filled[card], np.zeros_like(card), subtotal])
        extra = states[0] & can_earn > 0
        earning = states[:, extra] + [[0], [1], [0]]
        yield Stage(filled, stand_in, np.hstack([states[:, ~extra], states[:, extra], earning]))


def _stand_ins(box_scores: BoxScores, filled: int) -> Indices:
    """Two subtotals call for the same play if the same further scores would win the bonus.

    None would if it is won already, or out of reach. A subtotal that cannot occur gets 0.
    """
    threshold = box_scores.rules.upper_bonus_threshold
    so_far = _sums(box_scores, filled)[:, None]
    to_come = _sums(box_scores, box_scores.upper_bits - filled)
    winning_sums = ((so_far < threshold) & (so_far + to_come >= threshold)).sum(axis=1)
    _, first, alike = np.unique(winning_sums, return_index=True, return_inverse=True)
    stand_in = np.zeros(threshold + 1, np.intp)
    stand_in[so_far[:, 0]] = so_far[first, 0][alike]
    return stand_in


def _sums(box_scores: BoxScores, bits: int) -> Indices:
    """All that these upper boxes can add up to, counted no further than the threshold."""
    rules, sums = box_scores.rules, np.zeros(1, np.intp)
    for box, points in possible_points(rules).items():
        if box in UPPER_FACE and bits & box_scores.bit[box]:
            sums = np.unique(np.add.outer(sums, points).clip(max=rules.upper_bonus_threshold))
    return sums
