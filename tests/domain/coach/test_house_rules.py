"""Random house rules, played at random and held against the plain rules and the plain solver."""

from random import Random

import pytest

from domain import Table, advise
from tests.domain.coach.plain_solver import state_of, turn_on
from tests.domain.plain_rules import PlainRules, random_rules

NAMED = [{"ruleset": "yatzy"}, {"ruleset": "yacht"}, {"joker": "none"}]
RULES = [*NAMED, *map(random_rules, range(30))]


def random_dice(rng):
    """Five alike far more often than chance would have it, so that jokers come up."""
    five_alike = rng.random() < 0.35
    return (rng.randint(1, 6),) * 5 if five_alike else tuple(sorted(rng.choices(range(1, 7), k=5)))


def check_advice(rules, plain, scores, dice, rolls_left, total):
    bonus = (
        total - sum(scores.values()) - plain.bonus * (state_of(scores, plain)[1] == plain.threshold)
    )
    choices = advise(dice, rolls_left, scores=scores, yahtzee_bonus=bonus, **rules).choices
    found = {c.category if c.action == "score" else c.keep_faces: c.expected_total for c in choices}
    expected = turn_on(scores, plain).choices(dice, rolls_left)
    assert found == pytest.approx({k: total + v for k, v in expected.items()}, abs=3e-4, rel=3e-7)


@pytest.mark.parametrize("number", range(len(RULES)))
def test_a_random_game_scores_is_advised_and_is_reviewed_rightly(number):
    rules, rng = RULES[number], Random(number)
    plain, table, scores = PlainRules(**rules), Table(dice_source="manual", **rules), {}
    while not table.finished:
        table.roll(random_dice(rng))
        assert table.rolls_left == plain.rolls - 1
        while table.rolls_left and rng.random() < 0.5:
            table.reroll(keep_faces=[], dice=random_dice(rng))
        turn, [total] = turn_on(scores, plain), table.totals
        options = plain.options(turn.open_boxes, table.dice, turn.earns)
        assert [(o.category, o.points, o.points + o.bonus) for o in table.options] == [
            (box, option[0], turn.gain(box, *option)) for box, option in options.items()
        ]
        if len(turn.open_boxes) <= 3:
            check_advice(rules, plain, scores, table.dice, table.rolls_left, total)
        early_yahtzee = options.get("yahtzee", [0])[0]
        box = "yahtzee" if early_yahtzee else rng.choice(list(options))
        table.score(list(plain.boxes).index(box) + 1)
        scores[box] = options[box][0]
        assert table.totals == [total + turn.gain(box, *options[box])]
    assert scores.keys() == plain.boxes.keys()
    [player] = table.review().players
    assert player.total == pytest.approx(player.par + player.luck - player.loss, abs=1e-6)


@pytest.mark.parametrize("number", range(0, len(RULES), 2))
def test_bots_play_by_any_rules(number):
    players = [{"bot": "perfect"}, {"bot": "casual"}, "Ada"]
    table = Table(seed=number, players=players, **RULES[number])
    while not table.finished:
        table.roll()
        table.score(table.options[0].category)
    reviews = table.review().players
    assert reviews[0].loss == 0
    assert table.totals == pytest.approx([p.par + p.luck - p.loss for p in reviews], abs=1e-6)
