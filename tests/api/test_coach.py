from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from api.service import solutions, work_queue
from domain.coach import solver
from tests.support.client import at_once, invalid, ok, rejected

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


@pytest.fixture
def solves(monkeypatch):
    """The rules solved from now on, with a cache that starts empty."""
    solved, remember = [], solutions.remember
    monkeypatch.setattr(solver, "_solutions", solver.solution_cache(solver.CACHE_BYTES))
    monkeypatch.setattr(solver, "_named_solutions", {})
    monkeypatch.setattr(solutions, "remember", lambda new: solved.append(new) or remember(new))
    return solved


def small_card(pays):
    return {"house_rules": {"boxes": ["ones", {"category": "yahtzee", "pays": pays}]}}


def test_requests_share_one_solve_while_other_routes_respond(serve, solves, hold):
    api, held = serve(), hold("solve")

    def play_meanwhile():
        with held:
            api.new_game(players=["Ada", {"bot": "casual"}]).play_turn()
            ok(api.post("/v1/simulations/four-of-a-kind", json={"trials": 1000}), 201)

    ask = partial(api.post, "/v1/advice", json=small_card(50))
    *responses, _ = at_once(*[ask] * 40, play_meanwhile)
    assert {response.status_code for response in responses} == {200}
    assert len(solves) == 1


@pytest.mark.usefixtures("solves")
def test_behind_a_long_solve_house_rules_get_busy_and_named_rules_wait(serve, hold, monkeypatch):
    monkeypatch.setattr(work_queue, "MAX_WAIT_SECONDS", 0.05)
    api = serve()
    advice = partial(api.post, "/v1/advice")
    ok(advice(json=small_card(1)))
    held = hold("solve")
    with ThreadPoolExecutor() as pool:
        first = pool.submit(advice, json=small_card(2))
        with held:
            named = pool.submit(advice, json={"ruleset": "yacht"})
            for _ in range(3):
                rejected(advice(json=small_card(3)), 503, "busy")
            ok(advice(json=small_card(1)))
        assert (first.result().status_code, named.result().status_code) == (200, 200)
    ok(advice(json=small_card(3)))


@pytest.mark.usefixtures("solves")
def test_a_solve_of_house_rules_counts_against_the_creation_rate(serve):
    api = serve(create_rate=2)
    game = api.new_game(players=["Ada", {"bot": "perfect"}], **small_card(1))
    for _ in range(3):
        ok(api.post("/v1/advice", json=small_card(2)))
    rejected(api.post("/v1/advice", json=small_card(3)), 429, "rate_limited")
    rejected(game.send("GET", "advice"), 429, "rate_limited")
    game.do("roll")
    game.rejects("score", 429, "rate_limited", category=1)
    ok(api.post("/v1/advice", json={"ruleset": "yacht"}))


def test_a_game_whose_table_was_evicted_has_it_solved_again(serve, solves, monkeypatch):
    monkeypatch.setattr(solver, "_solutions", solver.solution_cache(300_000))  # Room for one.
    api = serve()
    game = api.new_game(players=["Ada", {"bot": "perfect"}], **small_card(1))
    before = game.read("advice")
    ok(api.post("/v1/advice", json=small_card(2)))
    assert game.read("advice") == before
    ok(api.post("/v1/advice", json=small_card(2)))
    assert game.play_out()["end_reason"] == "completed"
    assert len(solves) == 5
