"""The subtotals that a column's upper boxes can reach, and which of them call for the same play.

A table here has a row for each set of filled upper boxes, given as bits, and a column for each
subtotal up to the bonus threshold.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from domain.coach.keeps import Indices
from domain.rules.categories import UPPER_FACE
from domain.rules.ruleset import Ruleset


class UpperSection:
    def __init__(self, faces: tuple[int, ...], dice_count: int, threshold: int) -> None:
        self.threshold = threshold
        self.all_bits = (1 << len(faces)) - 1
        self.points = [face * np.arange(dice_count + 1) for face in faces]
        """For each box, what it can hold."""
        self.possible = self.reachable_from(0, 0)
        is_open = ~np.arange(self.all_bits + 1)[:, None] >> np.arange(len(faces)) & 1
        self.most_to_come: Indices = is_open @ np.array(faces, np.intp) * dice_count
        """For each set of filled boxes, the most that the open ones can add."""
        self.representative = self._representatives()
        """The lowest subtotal that calls for the same play. Only that one needs solving."""

    def reachable_from(self, filled: int, subtotal: int) -> NDArray[np.bool_]:
        """A table of where play can lead from these filled boxes with this subtotal."""
        table = np.arange(self.threshold + 1)[None] == subtotal
        for place, points in enumerate(self.points):
            with_box = np.zeros_like(table)
            if filled >> place & 1:
                table, with_box = with_box, table
            else:
                rows, subtotals = np.argwhere(table).T[..., None]
                with_box[rows, np.minimum(subtotals + points, self.threshold)] = True
            table = np.vstack([table, with_box])
        return np.asarray(table)

    def to_solve(self, filled: int = 0, subtotal: int = 0) -> NDArray[np.bool_]:
        """A table of the representatives of all that is reachable."""
        rows, subtotals = self.reachable_from(filled, subtotal).nonzero()
        table = np.zeros_like(self.possible)
        table[rows, self.representative[rows, subtotals]] = True
        return table

    def _representatives(self) -> Indices:
        """Two subtotals call for the same play if the same further scores would win the bonus.

        With only Sixes open, 57 to 62 all need one six. A bonus that is already won, like one that
        is out of reach, depends on no further score.
        """
        sums_of_open_boxes = self.possible[::-1]
        winning_sums = sums_of_open_boxes[:, ::-1].cumsum(axis=1, dtype=np.uint8)
        winning_sums[:, self.threshold] = 0
        is_alike = winning_sums[:, :, None] == winning_sums[:, None, :]
        lowest: Indices = (is_alike & self.possible[:, None, :]).argmax(axis=2)
        return lowest


def upper_section(rules: Ruleset) -> UpperSection:
    """Its bits are in the order of the faces, whatever the order of the card."""
    faces = tuple(face for category, face in UPPER_FACE.items() if category in rules.box)
    return _upper_section(faces, rules.dice_count, rules.upper_bonus_threshold)


_upper_section = lru_cache(64)(UpperSection)
