from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

from domain import Table, classify
from tests.domain.plain_rules import NAMED, PlainRules, random_rules

ALL_ROLLS = list(product(range(1, 7), repeat=5))


def test_every_roll_against_a_plain_scorer():
    qualifying, plain = Counter(), PlainRules()
    for dice in ALL_ROLLS:
        roll, expected = classify(dice), {box: plain.points(box, dice) for box in plain.boxes}
        assert {box.category: box.points for box in roll.categories} == expected
        assert roll.roll_type == plain.roll_type(dice)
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


@pytest.mark.parametrize(
    "rules", [*({"ruleset": name} for name in NAMED), *map(random_rules, range(40))]
)
def test_every_roll_in_every_box_of_other_rules(rules):
    plain = PlainRules(**rules)
    for dice in combinations_with_replacement(range(1, 7), plain.dice):
        roll = classify(dice, **rules)
        assert [(box.number, box.category, box.points) for box in roll.categories] == [
            (number, box, plain.points(box, dice)) for number, box in enumerate(plain.boxes, 1)
        ]
        assert roll.roll_type == plain.roll_type(dice)


@pytest.mark.parametrize(
    ("ruleset", "dice", "points"),
    [
        ("yatzy", "22556", {"one_pair": 10, "two_pairs": 14}),
        ("yatzy", "44441", {"two_pairs": 0, "three_of_a_kind": 12}),
        ("yatzy", "66666", {"full_house": 0}),
        ("yatzy", "12346", {"small_straight": 0}),
        ("yacht", "55555", {"four_of_a_kind": 20, "full_house": 0}),
        ("yacht", "23456", {"small_straight": 0, "large_straight": 30}),
    ],
)
def test_known_points_under_other_rules(ruleset, dice, points):
    found = {box.category: box.points for box in classify(dice, ruleset=ruleset).categories}
    assert {box: found[box] for box in points} == points


def test_the_best_yatzy_card_makes_374():
    table = Table(ruleset="yatzy", dice_source="manual")
    lower = "66666 66655 66666 66666 12345 23456 66655 66666 66666"
    for number, dice in enumerate([*(face * 5 for face in "123456"), *lower.split()], start=1):
        table.score(number, dice)
    assert (table.finished, table.totals) == (True, [374])
