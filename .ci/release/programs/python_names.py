"""Uses every public Python name, and prints the results as JSON.

The arguments are the field names to read from a result, which may be of any class.
"""

import json
import sys
from collections.abc import Mapping

from domain import (
    InputError,
    RuleError,
    Table,
    advise,
    classify,
    evaluate,
    forecast,
    odds,
    simulate,
)

MEMBERS = ["finished", "seat", "dice", "rolls_left", "options", "scores", "totals", "moves"]
SHORT = {"boxes": ["ones", "full_house", {"category": "yahtzee", "label": "Kniffel"}]}
EVALUATION = ["games", "mean_total", "total_standard_error", "mean_loss", "loss_standard_error"]


def plain(value):
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple) and not hasattr(value, "_fields"):
        # A caller's `==` tells a tuple from a list.
        return {"tuple" if isinstance(value, tuple) else "list": [plain(item) for item in value]}
    fields = {
        name: getattr(value, name) for name in sys.argv[1:] + EVALUATION if hasattr(value, name)
    }
    return {name: plain(item) for name, item in fields.items() if not callable(item)}


def outcome(call, *arguments, **keywords):
    try:
        return plain(call(*arguments, **keywords))
    except InputError as error:
        return [plain(error.path), error.code, bool(error.detail), isinstance(error, ValueError)]
    except RuleError as error:
        return [error.code, bool(error.detail)]


def try_every_move(table):
    for move, keywords in [
        (table.roll, {}),
        (table.roll, {"dice": "1 1 1 5 5"}),
        (table.advice, {}),
        (table.reroll, {"reroll": "n n n y y"}),
        (table.reroll, {"keep_faces": [1, 1, 1], "dice": [1, 1, 1, 6, 6]}),
        (table.score, {"category": "banana"}),
        (table.score, {"category": "Full House"}),
        (table.pass_turn, {}),
        (table.undo, {}),
        (table.score, {"category": 12, "dice": "44444"}),
        (table.review, {}),
        (table.finish, {}),
        (table.review, {}),
    ]:
        yield [outcome(move, **keywords), {name: plain(getattr(table, name)) for name in MEMBERS}]


def keep_ones(position):
    ones = [face for face in position.dice if face == 1]
    if position.rolls_left and len(ones) < 5 and position.scores["ones"] is None:
        return ones
    return position.options[0]


tables = [
    Table(joker="free", seed=42, players=[{"bot": "perfect"}, "Ada", {"bot": "casual"}]),
    Table(joker="free", dice_source="manual", players=["Ada", "Bo"]),
    Table(ruleset="simple", seed="demo"),
    Table(ruleset="one_roll", dice_source="manual"),
    Table(
        house_rules=SHORT,
        joker="none",
        throws=["11155"],
        seed=1,
        players=["Ada", {"bot": "champion"}],
    ),
    Table(ruleset="yacht", seed=1, players=[{"scores": {"ones": 3}}]),
]
duel = Table(house_rules=SHORT, seed=1, players=["Ada", "Bo"])
duel.roll()
card = {"scores": {"yahtzee": 50, "fours": 20}, "yahtzee_bonus": 100, "joker": "free"}
questions = [
    outcome(classify, dice="5 4 5 4 5"),
    outcome(classify, [4, 2, 7, 1, 1]),
    outcome(odds, dice="66234", rolls_left=1),
    outcome(advise, dice="44444", rolls_left=1, **card),
    outcome(advise, scores={"twos": 7}),
    outcome(Table, players=["Ada", ""]),
    outcome(classify, "1 1 2 2 5", ruleset="yatzy"),
    outcome(odds, house_rules=SHORT),
    outcome(advise, "11234", rolls_left=1, house_rules=SHORT, target=30),
    outcome(advise, house_rules=SHORT, opponents=[{"scores": {"ones": 3}}]),
    outcome(forecast, house_rules=SHORT, scores={"ones": 3}),
    outcome(duel.advice, goal="win"),
    outcome(duel.advice, target=30),
    outcome(duel.forecast, at=0),
    outcome(duel.score, duel.options[0]),
    outcome(evaluate, keep_ones, 50, seed=1, house_rules=SHORT),
    outcome(simulate, 0),
    simulate(50, seed=1, house_rules=SHORT).tolist(),
]
print(json.dumps({"tables": [list(try_every_move(t)) for t in tables], "questions": questions}))
