"""Every way a turn can end, read off the engine into arrays. No rule is stated here."""

from collections.abc import Container, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from domain.coach.keeps import ROLLS, Indices
from domain.rules.categories import Category
from domain.rules.possible_cards import FIVE_ALIKE, possible_points
from domain.rules.rulesets import Ruleset
from domain.rules.scorecard import Scorecard, is_extra_yahtzee, placements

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


class BoxScores:
    """A box score is a box with the points written in it. Each has a row in the arrays."""

    def __init__(self, rules: Ruleset) -> None:
        if not rules.has_coach:
            raise ValueError("The coach needs rules under which every turn fills a box.")
        self.rules = rules
        self._bit = {box: 1 << place for place, box in enumerate(rules.boxes)}
        ordinary = [placements(rules, (), roll) for roll in ROLLS]
        found = [(box, points) for box, held in possible_points(rules).items() for points in held]

        self.row = {score: row for row, score in enumerate(found)}
        self.points = np.array([[points] for _, points in found], np.float32)
        self.effects = Distinct.among(
            self.state(Scorecard(filled={box: points})) for box, points in found
        )
        """For each box score, the state of a card that holds nothing else."""
        self.of_rolls = [
            Distinct.among(
                tuple(self.row[box, legal[box]] for box in rules.boxes[part]) for legal in ordinary
            )
            for part in _PARTS_OF_CARD
        ]
        """For each part of the card and each roll, its box scores when no joker applies."""

    def state(self, card: Scorecard) -> State:
        return State(
            self.bits(card.filled),
            int(card.extra_yahtzee_bonus(self.rules, FIVE_ALIKE[0]) > 0),
            min(card.upper_subtotal, self.rules.upper_bonus_threshold),
        )

    def bits(self, boxes: Iterable[Category]) -> int:
        return sum([self._bit[box] for box in boxes])

    def of_jokers(self, filled: Container[Category]) -> list[int]:
        """The legal box scores of each five alike, repeated to give one for each open box."""
        width = sum([box not in filled for box in self.rules.boxes])
        rows: list[int] = []
        for roll in FIVE_ALIKE:
            legal = [self.row[score] for score in placements(self.rules, filled, roll).items()]
            rows += (legal * width)[:width]
        return rows


def has_jokers(filled: Container[Category]) -> bool:
    return is_extra_yahtzee(filled, FIVE_ALIKE[0])


@cache
def box_scores(rules: Ruleset) -> BoxScores:
    return BoxScores(rules)
