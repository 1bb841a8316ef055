import numpy as np
import pytest

from domain.coach.keeps import keeps_for, keeps_of
from tests.domain.coach.plain_solver import rerolls, rolls_after

pytestmark = pytest.mark.parametrize("dice", [3, 4, 5, 6])


def test_a_roll_lists_each_of_its_keeps_once_starting_with_itself(dice):
    for roll in keeps_for(dice).rolls:
        first, *rest = keeps_of(roll)
        assert first == roll
        assert sorted(rest) == sorted(rerolls(roll))


def test_steps_of_one_die_agree_with_pairing_every_keep_with_every_roll(dice):
    keeps = keeps_for(dice)
    values = np.random.default_rng(0).random((len(keeps.all), 3))
    of_rolls = dict(zip(keeps.rolls, values.copy(), strict=False))
    of_keeps = {k: sum(p * of_rolls[roll] for roll, p in rolls_after(k, dice)) for k in keeps.all}
    assert keeps.mean_over_rolls(values) == pytest.approx(of_keeps[()])
    keeps.average_over_throws(values)
    assert values == pytest.approx(np.array([*of_keeps.values()]))
    keeps.choose_best_keeps(values)
    best = [np.max([of_keeps[k] for k in (roll, *rerolls(roll))], axis=0) for roll in keeps.rolls]
    assert values[: len(best)] == pytest.approx(np.array(best))
