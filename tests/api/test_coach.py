import pytest

from tests.support.client import invalid, ok, rejected

OPENING = {"dice": "1 1 6 6 6", "rolls_left": 2}


def test_advice_for_a_position(memory_api):
    advice = ok(memory_api.post("/v1/advice", json=OPENING))
    assert advice["choices"][0] == {
        "action": "reroll",
        "keep_faces": [6, 6, 6],
        "reroll": [True, True, False, False, False],
        "expected_total": pytest.approx(265.1134, abs=0.0005),
        "loss": 0,
        "chance": None,
    }
    assert len(advice["choices"]) == 11 + 13
    assert set(advice["choices"][-1]) == {
        "action",
        "category",
        "column",
        "points",
        "expected_total",
        "loss",
        "chance",
    }


@pytest.mark.parametrize(("joker", "optimum"), [(None, 254.5877), ("Free", 254.5896)])
def test_the_value_of_an_empty_card(memory_api, joker, optimum):
    advice = ok(memory_api.post("/v1/advice", json={"joker": joker}))
    assert advice == {
        "expected_total": pytest.approx(optimum, abs=0.0005),
        "choices": [],
        "goal": "points",
        "chance": None,
        "exact": True,
    }


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"scores": {"twos": 3}}, "/scores/twos"),
        ({"scores": {"Full House": 24}}, "/scores/Full House"),
        ({"scores": {"ones": -1}}, "/scores/ones"),
        ({"yahtzee_bonus": 100}, "/yahtzee_bonus"),
        ({"rolls_left": 1}, "/rolls_left"),
        ({"dice": "12345"}, "/rolls_left"),
        ({"dice": "12345", "rolls_left": 3}, "/rolls_left"),
        ({**OPENING, "scores": {**{str(n): 0 for n in range(1, 13)}, "chance": 5}}, "/dice"),
    ],
)
def test_an_impossible_position(memory_api, body, pointer):
    assert invalid(memory_api.post("/v1/advice", json=body), pointer)


def test_odds(memory_api):
    odds = {box["category"]: box for box in ok(memory_api.post("/v1/odds"))["odds"]}
    assert (len(odds), odds["yahtzee"]["fraction"]) == (6, "347897/7558272")
    assert ok(memory_api.post("/v1/odds", json={"dice": "23446", "rolls_left": 1}))["odds"][4] == {
        "category": "large_straight",
        "probability": pytest.approx(1 / 6),
        "fraction": "1/6",
        "keep_faces": [2, 3, 4, 6],
    }


@pytest.mark.every_store
def test_a_game_played_on_advice_is_reviewed_as_faultless(api):
    game = api.new_game(players=[{"bot": "perfect"}, "Ada", {"bot": "casual"}], seed="demo")
    assert game.created["turn"]["seat"] == 1
    rejected(game.send("GET", "review"), 409, "game_not_finished")
    state = game.created
    while state["status"] == "playing":
        advice, turn, player = game.read("advice"), state["turn"], state["players"][1]
        position = {field: player[field] for field in ("scores", "yahtzee_bonus")}
        position |= {field: turn[field] for field in ("dice", "rolls_left") if turn["dice"]}
        assert ok(api.post("/v1/advice", json=position)) == advice
        best = advice["choices"][0] if turn["dice"] else {"action": "roll"}
        body = {field: best[field] for field in ("reroll", "category") if field in best}
        state = game.do(best["action"], **body)
    rejected(game.send("GET", "advice"), 409, "game_finished")
    players = game.read("review")["players"]
    assert [player["loss"] > 0 for player in players] == [False, False, True]
    for review, player in zip(players, state["players"], strict=True):
        assert review["total"] == player["total"]
        assert review["par"] + review["luck"] - review["loss"] == pytest.approx(
            player["total"], abs=0.01
        )


def test_eleven_bots_play_inside_one_request_online(api):
    [host] = api.online_game(players=[*[{"bot": "perfect"}] * 11, "Ada"])
    assert host.read()["turn"]["seat"] == 11
    assert [move["seat"] for move in host.moves() if move["action"] == "score"] == list(range(11))


def test_where_the_coach_is_not_available(api):
    simple, unhinted = api.new_game(ruleset="simple"), api.new_game(hints=False)
    for game, route in [(simple, "advice"), (simple, "review"), (unhinted, "advice")]:
        for headers in ({}, {"If-None-Match": '"0"'}):
            rejected(game.send("GET", route, headers), 409, "not_available")
    rejected(api.new_game(online=True).send("GET", "advice"), 409, "game_not_started")
    unhinted.do("finish")
    assert unhinted.read("review")["players"][0]["decisions"] == []
