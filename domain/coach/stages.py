"""The states that need solving, in an order where each depends only on those before it."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from domain.coach.box_scores import BoxScores, has_jokers
from domain.coach.keeps import Indices
from domain.rules.categories import UPPER_FACE, Category
from domain.rules.possible_cards import possible_points

Boxes = frozenset[Category]

# Wider batches fall out of the cache. Narrower ones mean more NumPy calls, and after each call
# the solve has to win the GIL back from a busy server.
_BATCH = 512


class Subtotals(NamedTuple):
    """Of the upper subtotals that call for the same play, one stands in for the rest."""

    to_solve: Indices
    stand_in: Indices
    """By subtotal. It means nothing for one that the filled boxes cannot add up to."""


class Stage:
    """Cards with equally many boxes filled, on all or none of which a joker can occur."""

    def __init__(
        self, box_scores: BoxScores, cards: list[Boxes], subtotals: dict[Boxes, Subtotals]
    ) -> None:
        upper = [subtotals[card.intersection(UPPER_FACE)] for card in cards]
        self.filled = np.array([box_scores.bits(card) for card in cards])
        self.stand_in = np.array([each.stand_in for each in upper])
        self._card = np.repeat(np.arange(len(cards)), [len(each.to_solve) for each in upper])
        self._subtotal = np.concatenate([each.to_solve for each in upper])
        self._jokers = None
        if has_jokers(cards[0]):
            self._jokers = np.array([box_scores.of_jokers(card) for card in cards]).T

    def batches(self) -> Iterator[tuple[Indices, Indices | None]]:
        """States and their jokers, in the form that `StateValues.roll_values` takes."""
        for start in range(0, len(self._card), _BATCH):
            card = self._card[start : start + _BATCH]
            subtotal = self._subtotal[start : start + _BATCH]
            jokers = None if self._jokers is None else self._jokers[:, card]
            for earns in (0,) if jokers is None else (0, 1):
                yield np.array([self.filled[card], np.full_like(card, earns), subtotal]), jokers


def stages(box_scores: BoxScores) -> Iterator[Stage]:
    """From cards with one box open to the empty card."""
    boxes = box_scores.rules.boxes
    subtotals = {
        filled: _subtotals(box_scores, filled)
        for count in range(len(UPPER_FACE) + 1)
        for filled in map(frozenset, combinations(UPPER_FACE, count))
    }
    for count in reversed(range(len(boxes))):
        by_jokers: dict[bool, list[Boxes]] = {}
        for card in map(frozenset, combinations(boxes, count)):
            by_jokers.setdefault(has_jokers(card), []).append(card)
        for cards in by_jokers.values():
            yield Stage(box_scores, cards, subtotals)


def _subtotals(box_scores: BoxScores, filled: Boxes) -> Subtotals:
    """Two subtotals call for the same play if the same further scores would win the bonus.

    None would if it is won already, or out of reach.
    """
    threshold = box_scores.rules.upper_bonus_threshold
    so_far = _sums(box_scores, filled)[:, None]
    to_come = _sums(box_scores, UPPER_FACE.keys() - filled)
    winning_sums = ((so_far < threshold) & (so_far + to_come >= threshold)).sum(axis=1)
    _, first, alike = np.unique(winning_sums, return_index=True, return_inverse=True)
    to_solve = so_far[first, 0]
    stand_in = np.zeros(threshold + 1, np.intp)
    stand_in[so_far[:, 0]] = to_solve[alike]
    return Subtotals(to_solve, stand_in)


def _sums(box_scores: BoxScores, boxes: Iterable[Category]) -> Indices:
    """All that these boxes can add up to, counted no further than the threshold."""
    sums = np.zeros(1, np.intp)
    for box in boxes:
        sums = np.add.outer(sums, possible_points(box_scores.rules)[box])
        sums = np.unique(sums.clip(max=box_scores.rules.upper_bonus_threshold))
    return sums
