import pytest

import domain
from domain import InputError, RuleError, Table, advise, odds


def test_only_these_names_are_public():
    assert domain.__all__ == [
        "InputError",
        "RuleError",
        "Table",
        "advise",
        "classify",
        "evaluate",
        "forecast",
        "odds",
        "simulate",
    ]


def test_a_turn():
    table = Table(ruleset="Simple", dice_source="manual", players=["Ada", "Bo"])
    assert (table.seat, table.dice, table.rolls_left, table.options) == (0, None, 3, [])
    table.roll("1 1 1 4 5")
    table.reroll(["n", "n", "n", "y", "y"], dice=[1, 1, 1, 6, 6])
    table.reroll(keep_faces="111", dice="11115")
    assert (table.dice, table.rolls_left) == ((1, 1, 1, 1, 5), 0)
    assert [dict(option) for option in table.options] == [
        {"category": "four_of_a_kind", "column": None, "points": 9, "bonus": 0}
    ]
    table.score("4 of a kind")
    assert (table.seat, table.totals) == (1, [9, 0])
    table.undo()
    table.pass_turn()
    table.finish()
    assert (table.finished, table.seat, table.rolls_left, table.totals) == (True, None, 0, [0, 0])
    assert [move.action for move in table.moves][3:] == ["score", "undo", "pass", "finish"]


def test_malformed_and_illegal_are_different_errors_and_change_nothing():
    table = Table(seed=0)
    with pytest.raises(InputError) as malformed:
        table.roll([1, 2, 3, 4, 7])
    with pytest.raises(RuleError, match="Roll the dice first") as illegal:
        table.score("chance")
    assert (malformed.value.path, illegal.value.code) == (("dice", 4), "must_roll_first")
    assert table.moves == []


def test_following_the_advice_loses_nothing_against_bots():
    table = Table(seed="demo", players=[{"bot": "perfect"}, "Ada", {"bot": "casual"}])
    while not table.finished:
        assert table.seat == 1
        if table.dice is None:
            table.roll()
        elif (best := table.advice().choices[0]).action == "reroll":
            table.reroll(keep_faces=best.keep_faces)
        else:
            table.score(best.category)
    perfect, ada, casual = table.review().players
    assert (perfect.loss, ada.loss) == (0, 0)
    assert casual.loss > 0


def test_questions_take_values_as_typed():
    assert advise("1 1 6 6 6", 2).choices[0].keep_faces == (6, 6, 6)
    assert advise(scores={"Aces": 3}).expected_total == advise(scores={"ones": 3}).expected_total
    assert odds("66661", 1).odds[-1].fraction == "1/6"
    with pytest.raises(InputError) as raised:
        advise("11666", True)
    assert raised.value.path == ("rolls_left",)


def test_none_is_the_same_as_left_out():
    table = Table(ruleset=None, dice_source=None, players=None)
    assert table.advice() == advise(joker=None, yahtzee_bonus=None) == advise()


@pytest.mark.parametrize("arguments", [{"seed": "\ud800"}, {"players": ["\ud800"]}])
def test_half_a_character_is_malformed(arguments):
    with pytest.raises(InputError):
        Table(**arguments)


def test_one_of_the_options_can_be_scored():
    table = Table(throws=["44412"])
    table.roll()
    table.score(max(table.options, key=lambda option: option.points))
    assert (table.moves[-1].category, table.totals) == ("three_of_a_kind", [15])
