from collections import Counter
from itertools import product

import pytest

from domain import classify

ALL_ROLLS = list(product(range(1, 7), repeat=5))


def plain_points(dice):
    """A scorer that shares nothing with the engine: it matches text and shapes."""
    shape = sorted(Counter(dice).values())
    faces = "".join(sorted(set(map(str, dice))))
    upper = ("ones", "twos", "threes", "fours", "fives", "sixes")
    return {
        **{name: sum(die for die in dice if die == face) for face, name in enumerate(upper, 1)},
        "three_of_a_kind": sum(dice) if shape[-1] >= 3 else 0,
        "four_of_a_kind": sum(dice) if shape[-1] >= 4 else 0,
        "full_house": 25 if shape == [2, 3] else 0,
        "small_straight": 30 if "1234" in faces or "2345" in faces or "3456" in faces else 0,
        "large_straight": 40 if faces in ("12345", "23456") else 0,
        "yahtzee": 50 if shape == [5] else 0,
        "chance": sum(dice),
    }


def plain_roll_type(points):
    best_first = "yahtzee four_of_a_kind full_house three_of_a_kind large_straight small_straight"
    return next((name for name in best_first.split() if points[name]), "chance")


def test_every_roll_against_a_plain_scorer():
    qualifying = Counter()
    for dice in ALL_ROLLS:
        roll, expected = classify(dice), plain_points(dice)
        assert {box.category: box.points for box in roll.categories} == expected
        assert roll.roll_type == plain_roll_type(expected)
        assert roll.points == expected[roll.roll_type]
        assert (roll.dice, list(roll.sorted)) == (dice, sorted(dice))
        qualifying.update(box.number for box in roll.categories if box.qualifies)
    assert [qualifying[number] for number in range(1, 14)] == [
        *[7776] * 6,
        *[1656, 156, 300, 1200, 240, 6],
        7776,
    ]


@pytest.mark.parametrize(
    ("dice", "roll_type", "points"),
    [
        ("44444", "yahtzee", 50),
        ("66661", "four_of_a_kind", 25),
        ("33325", "three_of_a_kind", 16),
        ("55544", "full_house", 25),
        ("12356", "chance", 17),
        ("33455", "chance", 20),
        ("22546", "chance", 19),
    ],
)
def test_known_roll_types(dice, roll_type, points):
    roll = classify(dice)
    assert (roll.roll_type, roll.points) == (roll_type, points)


@pytest.mark.parametrize(
    ("dice", "category", "points"),
    [
        ("23345", "small_straight", 30),
        ("13456", "small_straight", 30),
        ("23355", "small_straight", 0),
        ("12346", "large_straight", 0),
        ("25555", "full_house", 0),
        ("55555", "full_house", 0),
        ("22256", "three_of_a_kind", 17),
    ],
)
def test_points_that_are_often_got_wrong(dice, category, points):
    assert {box.category: box.points for box in classify(dice).categories}[category] == points
