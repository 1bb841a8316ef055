"""Every way a turn can end, read off the engine into arrays. No rule is stated here."""

from collections.abc import Container, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from domain.categories import CATEGORIES, Category
from domain.coach.keeps import ROLLS, Indices
from domain.rulesets import Ruleset
from domain.scorecard import Scorecard, is_extra_yahtzee, placements

JOKER_ROLLS = [roll for roll in ROLLS if is_extra_yahtzee(CATEGORIES, roll)]
"""The only rolls whose legal boxes and points depend on what else is filled."""

# Any split of the card gives the same answers. Within these parts most rolls score alike.
_PARTS_OF_CARD = (slice(0, 3), slice(3, 6), slice(6, None))


class State(NamedTuple):
    """All that matters about a card for the rest of the game."""

    filled: int
    """One bit for each box."""
    yahtzee_earns: int
    """1 if an extra Yahtzee would earn its bonus, else 0."""
    upper_subtotal: int
    """Counted no further than the threshold of the bonus."""


class Distinct(NamedTuple):
    """A table without its repeated columns, so that work on each is done once."""

    columns: Indices
    places: Indices
    """For each of the original columns, its place in `columns`."""

    @classmethod
    def among(cls, columns: Iterable[tuple[int, ...]]) -> "Distinct":
        place: dict[tuple[int, ...], int] = {}
        places = [place.setdefault(column, len(place)) for column in columns]
        return cls(np.array(list(zip(*place, strict=True))), np.array(places))


class Outcomes:
    """An outcome is a box with the points written in it. Each has a row in the arrays."""

    def __init__(self, rules: Ruleset) -> None:
        if not rules.has_coach:
            raise ValueError("The coach needs rules under which every turn fills a box.")
        self.rules = rules
        self._bit = {box: 1 << place for place, box in enumerate(rules.boxes)}
        ordinary = [placements(rules, (), roll) for roll in ROLLS]
        self.by_joker = {
            outcome
            for box in rules.boxes
            for legal in joker_placements(rules, rules.boxes, box)
            for outcome in legal.items()
        }
        """The outcomes that an extra Yahtzee can have."""
        found = sorted(self.by_joker.union(*(legal.items() for legal in ordinary)))

        self.row = {outcome: row for row, outcome in enumerate(found)}
        self.points = np.array([[points] for _, points in found], np.float32)
        self.effects = Distinct.among(
            self.state(Scorecard(filled={box: points})) for box, points in found
        )
        """For each outcome, the state of a card that holds nothing else."""
        self.of_rolls = [
            Distinct.among(
                tuple(self.row[box, legal[box]] for box in rules.boxes[part]) for legal in ordinary
            )
            for part in _PARTS_OF_CARD
        ]
        """For each part of the card and each roll, its outcomes when no joker applies."""

    def state(self, card: Scorecard) -> State:
        return State(
            self.bits(card.filled),
            int(card.extra_yahtzee_bonus(self.rules, JOKER_ROLLS[0]) > 0),
            min(card.upper_subtotal, self.rules.upper_bonus_threshold),
        )

    def bits(self, boxes: Iterable[Category]) -> int:
        return sum([self._bit[box] for box in boxes])

    def points_in(self, box: Category) -> list[int]:
        return [points for filled, points in self.row if filled is box]

    def of_jokers(self, filled: Container[Category]) -> list[int]:
        """The legal outcomes of each joker roll in turn, repeated to give one for each open box."""
        width = sum([box not in filled for box in self.rules.boxes])
        rows: list[int] = []
        for roll in JOKER_ROLLS:
            legal = [self.row[outcome] for outcome in placements(self.rules, filled, roll).items()]
            rows += (legal * width)[:width]
        return rows


def has_jokers(filled: Container[Category]) -> bool:
    return is_extra_yahtzee(filled, JOKER_ROLLS[0])


def joker_placements(
    rules: Ruleset, filled: Iterable[Category], box: Category
) -> Iterator[dict[Category, int]]:
    """The placements of each joker roll, had `box` been filled last or straight after Yahtzee.

    Whatever a joker can score in a box, it can score at one of these two moments.
    """
    if box is not Category.YAHTZEE:
        for before in (set(filled) - {box}, {Category.YAHTZEE}):
            for roll in JOKER_ROLLS:
                yield placements(rules, before, roll)


@cache
def outcomes(rules: Ruleset) -> Outcomes:
    return Outcomes(rules)
