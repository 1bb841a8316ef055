import numpy as np
import pytest

from domain.coach.keeps import KEEPS, ROLLS, ROW, keep_values, keeps_of, turn_values
from tests.domain.coach.plain_solver import rerolls, rolls_after

FINAL = np.random.default_rng(0).random((len(ROLLS), 3))


def test_a_roll_lists_each_of_its_keeps_once_starting_with_itself():
    for roll in ROLLS:
        first, *rest = keeps_of(roll)
        assert first == roll
        assert sorted(rest) == sorted(rerolls(roll))


def test_the_lattice_agrees_with_pairing_every_keep_with_every_roll():
    of_rolls = dict(zip(ROLLS, FINAL, strict=True))
    for throws in (1, 2, 3):
        of_keeps = {k: sum(p * of_rolls[roll] for roll, p in rolls_after(k)) for k in KEEPS}
        assert keep_values(FINAL, throws) == pytest.approx(np.array([*of_keeps.values()]))
        assert turn_values(FINAL, throws) == pytest.approx(of_keeps[()])
        of_rolls = {r: np.max([of_keeps[k] for k in (r, *rerolls(r))], axis=0) for r in ROLLS}


def test_one_column_needs_no_second_axis():
    assert keep_values(FINAL[:, 0], 2)[ROW[6, 6]] == pytest.approx(
        keep_values(FINAL, 2)[ROW[6, 6], 0]
    )
