"""The routes that need no game answer as they did, and refuse what they did."""

import pytest

CARD = {"ones": 3, "fours": 16, "sixes": None, "full_house": 25, "yahtzee": 50}
DICE = ["66666", "6 6 6 6 1", "5,4;5 4 5", [3, 3, 3, 1, 2], list("23456"), "1 2 3 4 4", "42611"]
ACCEPTED = {
    "rolls": [{"seed": "demo"}, {"seed": 42}, {"seed": "ü" * 20}],
    "rolls/classify": [{"dice": dice} for dice in DICE],
    "rolls/score": [
        *({"dice": dice, "category": number} for dice in DICE for number in range(1, 14)),
        *({"dice": "11122", "category": c} for c in ["Aces", "9", "full-house", "3 of a kind"]),
    ],
    "digits/sort": [{"digits": digits} for digits in ["4 2 7 1 4 6", "4,2;0", "427146" * 500]],
    "digits/generate": [{"count": 0, "seed": 1}, {"count": 30, "seed": "demo"}],
    "simulations/four-of-a-kind": [{"seed": "demo"}, {"trials": 3000, "seed": 7}],
    "odds": [{}, *({"dice": dice, "rolls_left": left} for dice in DICE for left in range(3))],
    "advice": [
        {},
        {"joker": "free", "dice": None},
        {"scores": CARD, "yahtzee_bonus": 100},
        *({"dice": dice, "rolls_left": 2} for dice in DICE),
        *(
            {"scores": CARD, "joker": joker, "dice": dice, "rolls_left": left}
            for joker in ("forced", "free")
            for dice in ("44444", "66666", "23446")
            for left in range(3)
        ),
    ],
}
# Only nonsense belongs here. A later version is free to accept a new word or a new spelling.
REFUSED = {
    "rolls": [{"seed": seed} for seed in ["", "x" * 129, True, 1.5, 2**53, []]],
    "rolls/classify": [
        {},
        {"dice": None},
        {"die": "12345"},
        {"dice": [0, 2, 7, 1, 1], "colour": "red"},
        *({"dice": d} for d in ["1234", "123456", "1 2 3 4 x", "10 2 3 4", [True] * 5, {}]),
    ],
    "rolls/score": [{}, *({"dice": "12345", "category": c} for c in ["banana", 0, True, []])],
    "digits/sort": [{}, {"digits": "10 2 33"}, {"digits": "4x"}, {"digits": "1" * 250_001}],
    "digits/generate": [{}, {"count": -1}, {"count": 1001}, {"count": True, "seed": ""}],
    "simulations/four-of-a-kind": [{"trials": trials} for trials in [0, 1.5, 10**6 + 1, "many"]],
    "odds": [{"dice": "12345"}, {"rolls_left": 1}, {"dice": "12345", "rolls_left": 3}],
    "advice": [
        *({"scores": scores} for scores in [{"twos": 7}, {"chance": 0}, {"banana": 1}, []]),
        {"yahtzee_bonus": 100},
        {"scores": CARD, "yahtzee_bonus": 50},
        {"joker": "banana"},
    ],
    "games": [
        {"ruleset": "banana", "dice_source": "cup", "hints": 1, "colour": "red"},
        {"ruleset": "simple", "joker": "free"},
        {"ruleset": "one_roll", "players": ["Ada", {"bot": "casual"}]},
        {"dice_source": "manual", "seed": "demo"},
        {"dice_source": "manual", "players": ["Ada", {"bot": "casual"}]},
        {"online": True, "seed": "demo"},
        {"online": True, "turn_seconds": 0},
        {"turn_seconds": 60},
        *({"players": players} for players in [[], ["Ada"] * 13, [{"bot": "perfect"}], "Ada"]),
        {"players": ["", "x" * 41, "A\nB", 7, {"bot": "banana"}, {"nom": "Ada"}]},
        {f"unknown_{number}": 1 for number in range(50)},
    ],
}


@pytest.mark.parametrize("route", ACCEPTED)
def test_answers(twins, route):
    for body in ACCEPTED[route]:
        assert twins.post(f"/v1/{route}", json=body).is_success, body


@pytest.mark.parametrize("route", REFUSED)
def test_refusals(twins, route):
    for body in REFUSED[route]:
        assert twins.post(f"/v1/{route}", json=body).status_code == 422, body


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_fixed_pages(twins, method):
    for path in ["/v1/categories", "/v1/rulesets", "/healthz", "/readyz", "/metrics", "/docs"]:
        assert twins.request(method, path).is_success, path
