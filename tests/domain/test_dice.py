from collections import Counter
from itertools import product

import pytest

from domain import RuleError
from domain.rules.dice import throw, thrown_to_keep
from domain.tools.digits import generate

# Values that chi-square exceeds by chance once in a thousand, by degrees of freedom.
CRITICAL = {5: 20.52, 9: 27.88, 35: 66.62, 7775: 8166.1}
THROWS = [
    throw(str(game), *place, 5)
    for game in range(1000)
    for place in product((0, 1), range(1, 14), (1, 2, 3))
]


def chi_square(values, cells):
    counts = Counter(values)
    expected = counts.total() / cells
    return sum(count**2 / expected for count in counts.values()) - counts.total()


@pytest.mark.parametrize("position", range(5))
def test_each_position_is_fair(position):
    assert chi_square((dice[position] for dice in THROWS), 6) < CRITICAL[5]


def test_the_five_dice_are_independent():
    assert chi_square(THROWS, 7776) < CRITICAL[7775]


def test_one_throw_says_nothing_about_the_next():
    pairs = zip(THROWS[::2], THROWS[1::2], strict=True)
    assert chi_square(((first[0], second[0]) for first, second in pairs), 36) < CRITICAL[35]


def test_the_statistic_notices_a_loaded_die():
    loaded = [dice[0] for dice in THROWS] + [6] * 700
    assert chi_square(loaded, 6) > CRITICAL[5]


def test_generated_digits_are_fair():
    assert chi_square(generate("fair", 20_000), 10) < CRITICAL[9]


def test_a_seed_gives_the_same_dice_and_digits_in_every_release():
    assert throw("demo", 0, 1, 1, 5) == (5, 1, 5, 1, 6)
    assert throw("demo", 1, 13, 3, 5) == (2, 6, 2, 6, 5)
    assert generate("demo", 6) == [2, 4, 7, 7, 7, 8]


def test_of_equal_faces_the_leftmost_are_kept():
    assert thrown_to_keep((6, 1, 1, 6, 1), (1, 6, 1)) == (False, False, False, True, True)


def test_a_face_cannot_be_kept_more_often_than_it_shows():
    with pytest.raises(RuleError, match="cannot keep 6 6 6: the dice show 6 1 1 6 1"):
        thrown_to_keep((6, 1, 1, 6, 1), (6, 6, 6))
