"""The routes that need no game respond as they did, and reject what they did."""

import pytest
from stored_games import EVERY_HOUSE_RULE, LATE_CARD, SHORT

CARD = {"ones": 3, "fours": 16, "sixes": None, "full_house": 25, "yahtzee": 50}
DICE = ["66666", "6 6 6 6 1", "5,4;5 4 5", [3, 3, 3, 1, 2], list("23456"), "1 2 3 4 4", "42611"]
SPELLINGS = [42611, "4-2-6-1-1", "⚃⚁⚅⚀⚀", "[4, 2, 6, 1, 1]", "٤٢٦١١"]
RULES = [{"ruleset": "yatzy"}, {"ruleset": "Yacht"}, {"house_rules": EVERY_HOUSE_RULE}]
ENDGAME = {"house_rules": SHORT, "scores": {"ones": 2}, "dice": "66332", "rolls_left": 1}
ACCEPTED = {
    "rolls": [{"seed": "demo"}, {"seed": 42}, {"seed": "ü" * 20}, {"seed": 1, **RULES[0]}],
    "rolls/classify": [
        *({"dice": dice} for dice in DICE + SPELLINGS),
        *({"dice": dice, **rules} for dice in DICE for rules in RULES),
    ],
    "rolls/score": [
        *({"dice": dice, "category": number} for dice in DICE for number in range(1, 14)),
        *({"dice": "11122", "category": c} for c in ["Aces", "9", "full-house", "3 of a kind"]),
        *({"dice": "11122", "category": c} for c in ["1s", "Two", "fullHouse", "Sm. Straight"]),
        *({"dice": dice, "category": 6, **rules} for dice in DICE for rules in RULES),
    ],
    "digits/sort": [{"digits": digits} for digits in ["4 2 7 1 4 6", "4,2;0", "427146" * 500]],
    "digits/generate": [{"count": 0, "seed": 1}, {"count": 30, "seed": "demo"}],
    "simulations/four-of-a-kind": [{"seed": "demo"}, {"trials": 3000, "seed": 7}],
    "odds": [
        {},
        *({"dice": dice, "rolls_left": left} for dice in DICE for left in range(3)),
        *RULES,
    ],
    "forecast": [ENDGAME, {"house_rules": SHORT}, {"scores": LATE_CARD, "yahtzee_bonus": 100}],
    "advice": [
        {},
        {"joker": "none", "scores": CARD, "dice": "44444", "rolls_left": 0},
        *({"dice": "23446", "rolls_left": 2, **rules} for rules in RULES),
        ENDGAME | {"target": 50},
        ENDGAME | {"opponents": [{"scores": {"ones": 3, "chance": 19}}]},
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
REJECTED = {
    "rolls": [{"seed": seed} for seed in ["", "x" * 129, True, 1.5, 2**53, []]],
    "rolls/classify": [
        {},
        {"dice": None},
        {"die": "12345"},
        {"dice": [0, 2, 7, 1, 1], "colour": "red"},
        *({"dice": d} for d in ["12", "1234567", "1 2 3 4 x", "10 2 3 4", [True] * 5, {}]),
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
        {"target": -1},
        {"opponents": [{"scores": {"twos": 7}}]},
    ],
    "forecast": [{"scores": {"twos": 7}}, {"rolls_left": 1}],
    "games": [
        {"ruleset": "banana", "dice_source": "cup", "hints": 1, "colour": "red"},
        {"ruleset": "simple", "joker": "free"},
        {"ruleset": "one_roll", "players": ["Ada", {"bot": "casual"}]},
        {"dice_source": "manual", "seed": "demo"},
        {"dice_source": "manual", "players": ["Ada", {"bot": "casual"}]},
        {"online": True, "competitive": True, "dice_source": "manual"},
        {"online": True, "seats": 2, "players": ["Ada", "Bo", "Cy"]},
        {"seats": 2},
        {"competitive": True},
        {"throws": ["12347"]},
        {"throws": ["12345"], "dice_source": "manual"},
        *({"metadata": metadata} for metadata in [[], {"user": []}, {"user": "x" * 100_000}]),
        {"players": [{"scores": {"twos": 7}}]},
        {"players": [{"scores": {}}, {"scores": LATE_CARD}]},
        *(
            {"house_rules": rules}
            for rules in [
                [],
                {"colour": "red"},
                {"rolls_per_turn": 0, "upper_bonus": -1},
                {"boxes": []},
                {"boxes": ["banana"]},
                {"boxes": ["ones", "ones"]},
                {"boxes": ["chance"], "upper_bonus": 35},
                {"boxes": ["ones", {"category": "twos", "label": "Ones"}]},
                {"boxes": [{"category": "full_house", "pays": "banana"}]},
            ]
        ),
        {"online": True, "turn_seconds": 0},
        {"turn_seconds": 60},
        *({"players": players} for players in [[], ["Ada"] * 13, [{"bot": "perfect"}], "Ada"]),
        {"players": ["", "x" * 41, "A\nB", 7, {"bot": "banana"}, {"nom": "Ada"}]},
        {f"unknown_{number}": 1 for number in range(50)},
    ],
}


@pytest.mark.parametrize("route", ACCEPTED)
def test_accepted_bodies(twins, route):
    for body in ACCEPTED[route]:
        assert twins.post(f"/v1/{route}", json=body).is_success, body


@pytest.mark.parametrize("route", REJECTED)
def test_rejected_bodies(twins, route):
    for body in REJECTED[route]:
        assert twins.post(f"/v1/{route}", json=body).status_code == 422, body


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_fixed_pages(twins, method):
    lists = [
        f"/v1/{name}{query}" for name in ("categories", "rulesets") for query in ("", "?all=true")
    ]
    for path in [*lists, "/healthz", "/readyz", "/metrics", "/docs"]:
        assert twins.request(method, path).is_success, path
