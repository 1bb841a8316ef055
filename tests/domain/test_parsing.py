import pytest

from domain import InputError
from domain.parsing.cards import checked_card, read_scores
from domain.parsing.categories import category_on_card, read_box_name
from domain.parsing.dice import read_dice, read_digits, read_kept_faces, read_thrown
from domain.parsing.players import read_players
from domain.parsing.scalars import read_name, read_seed, read_yes_or_no, word_reader
from domain.parsing.text import quote
from domain.rules.named_rulesets import OFFICIAL
from domain.rules.ruleset import RulesetName

DICE = (4, 2, 6, 1, 1)
read_ruleset = word_reader(RulesetName)


def read_category(value):
    return category_on_card(OFFICIAL, read_box_name(value))


def read_card(value):
    return checked_card(OFFICIAL, read_scores(value))


def cases(table):
    return [(reader, *row) for reader, rows in table.items() for row in rows]


ACCEPTED = {
    read_dice: [
        (typed, DICE)
        for typed in (
            [4, 2, 6, 1, 1],
            ["4", "2", " 6 ", 1.0, 1],
            "4 2 6 1 1",
            "4,2,6,1,1",
            "42611",
            " 42611\r\n",
            "4;\t2,\u00a06\u20091,1,",
        )
    ],
    read_kept_faces: [([], ()), ("", ()), ("6", (6,)), ("66", (6, 6)), ([1] * 5, (1,) * 5)],
    read_digits: [("", ""), (" ,; ", ""), ("0 0 7", "007"), ("\ufeff007\n", "007")],
    read_category: [
        *((typed, "ones") for typed in ("ones", "Aces", "ACES", 1, "1", " 1 ", 1.0)),
        *((typed, "full_house") for typed in ("Full House", "full-house", "FULL_HOUSE", 9)),
        *(
            (typed, "three_of_a_kind")
            for typed in ("3 of a kind", "3-of-a-Kind", "three  of a kind")
        ),
        ("4_of_a_kind", "four_of_a_kind"),
        ("13", "chance"),
    ],
    read_yes_or_no: [
        *((typed, True) for typed in (True, "y", "Y", "yes", " YES ")),
        *((typed, False) for typed in (False, "n", "No")),
    ],
    read_thrown: [
        (typed, (False, False, False, True, True))
        for typed in ("n n n y y", "NNNYY", "no, No, n, yes, Y")
    ],
    read_seed: [(0, "0"), ("0", "0"), (2**53 - 1, "9007199254740991"), (" ", " ")],
    read_name: [
        ("  Ada\n", "Ada"),
        ("李小龍", "李小龍"),
        ("👩\u200d👩\u200d👧", "👩\u200d👩\u200d👧"),
        (" " + "x" * 40, "x" * 40),
        ("<b>", "<b>"),
    ],
    read_ruleset: [("OFFICIAL", "official"), ("One Roll", "one_roll"), ("one-roll", "one_roll")],
}
REFUSED = {
    read_dice: [
        ([1, 2, 3, 4], "5 dice, not 4", ()),
        ("123456", "5 dice, not 6", ()),
        ([1, 2, 7, 4, 5], "1 to 6, not 7", (2,)),
        ([0, 2, 3, 4, 5], "not 0", (0,)),
        ([1, True, 3, 4, 5], "not true", (1,)),
        ([1, 2, 3, 4, 4.5], "not 4.5", (4,)),
        ([1, 2, 3, 4, None], "not null", (4,)),
        ("1 2 3 4 9", 'not "9"', ()),
        (42611, "list or text", ()),
    ],
    read_kept_faces: [([1] * 6, "at most 5", ())],
    read_digits: [
        ("10 2 33", '"10" could be a number', ()),
        ("1 23", '"23" could be a number', ()),
        ("-1", '"-" at position 1', ()),
        ("3.5", '"." at position 2', ()),
        ("4 x", '"x" at position 3', ()),
        ("²", '"²"', ()),
        ("\u0663", "not a digit 0-9", ()),
        ("1\0", r'"\u0000"', ()),
        ("7" * 250_001, "at most 250,000 digits", ()),
        (427, "as text", ()),
    ],
    read_category: [
        *(
            (typed, "1 ones, 2 twos", ())
            for typed in (14, "-1", "1 3", "1.0", "one_pair", "banana")
        ),
        *((typed, "one of ones, twos", ()) for typed in (0, 16, True, 1.5, "", "x" * 81, ["ones"])),
    ],
    read_yes_or_no: [(typed, '"yes"', ()) for typed in (1, 0, "1", "maybe", "", None)],
    read_thrown: [
        ([True] * 4, "not 4", ()),
        ("y y n", "not 3", ()),
        ("y y y y maybe", "5 yes-or-no answers", ()),
        ([True, True, True, 1, True], "not 1", (3,)),
    ],
    read_seed: [(typed, "A seed is", ()) for typed in ("", "x" * 129, -1, 2**53, True, 0.5)],
    read_name: [
        (" \u00a0", "not 0", ()),
        ("x" * 41, "not 41", ()),
        ("A\nB", "U+000A", ()),
        ("A\x1b[31m", "U+001B", ()),
        ("A\u2028B", "U+2028", ()),
        (7, "is text", ()),
    ],
    read_players: [
        ([], "1 to 12 players, not 0", ()),
        (["A"] * 13, "not 13", ()),
        ("Ada", "a list", ()),
        (["A", {"nme": "B"}], 'no field "nme"', (1, "nme")),
        ([{"bot": "clever"}], "perfect, casual", (0, "bot")),
    ],
    read_card: [
        ({"ones": 1, "Aces": 2}, "given twice", ("scores", "Aces")),
        ({"ones": True}, "not true", ("ones",)),
        ({"one_pair": 2}, "no category one_pair", ("scores", "one_pair")),
    ],
    read_ruleset: [("generala", "official, simple, one_roll", ())],
}


def short(value):
    return getattr(value, "__name__", None) or ascii(value)[:24]


@pytest.mark.parametrize(("reader", "typed", "value"), cases(ACCEPTED), ids=short)
def test_accepted(reader, typed, value):
    assert reader(typed) == value


@pytest.mark.parametrize(("reader", "typed", "cause", "path"), cases(REFUSED), ids=short)
def test_refused_with_the_cause(reader, typed, cause, path):
    with pytest.raises(InputError) as refusal:
        reader(typed)
    assert cause in refusal.value.detail
    assert refusal.value.path == path


def test_a_message_shows_only_a_glimpse_of_a_long_value():
    assert quote("x" * 10**6) == '"' + "x" * 28 + "..."
