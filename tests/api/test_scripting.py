"""Scripted throws and starting cards, for a team's own tests."""

import pytest

from tests.domain.coach.tables import card
from tests.support.client import Seat, invalid, ok

TWO_ROLLS = [("roll", {}), ("reroll", {"keep_faces": []})]
ONE, TWO = {"scores": {"ones": 3}}, {"scores": {"ones": 3, "chance": 20}}


def test_throws_are_used_in_order_by_everyone_and_then_the_seed_throws(api):
    game = api.new_game(seed="demo", players=["A", "B"], throws=["12346", "66655", [2] * 5])
    assert (game.created["seeded"], game.created["commitment"]) == (True, None)
    assert game.do("roll")["turn"]["dice"] == [1, 2, 3, 4, 6]
    assert game.do("reroll", keep_faces="1234")["turn"]["dice"] == [1, 2, 3, 4, 5]
    game.do("score", category="large_straight")
    assert game.do("roll")["turn"]["dice"] == [2] * 5
    plain = api.new_game(seed="demo", players=["A", "B"])
    plain.play_turn()
    plain.do("roll")
    assert game.do("reroll", keep_faces=[])["turn"] == plain.do("reroll", keep_faces=[])["turn"]


def test_no_response_shows_the_throws_to_come(memory_api):
    games = [memory_api.new_game(throws=["12346", later]) for later in ("11111", "65432")]
    states = [game.do("roll") | dict.fromkeys(["id", "created_at", "expires_at"]) for game in games]
    assert states[0] == states[1]
    assert games[0].read("advice?target=250") == games[1].read("advice?target=250")


def test_a_joker_on_the_last_turn_and_a_rematch_that_starts_afresh(api):
    player = {"scores": card("large_straight", fives=25), "yahtzee_bonus": 100}
    game = api.new_game(players=[player], throws=["33333"] * 2)
    par = game.read("advice")["expected_total"]
    assert (game.created["round"], game.do("roll")["turn"]["options"]) == (
        13,
        [{"category": "large_straight", "column": None, "points": 40, "bonus": 100}],
    )
    assert game.do("score", category="large_straight")["players"][0]["total"] == 519
    [review] = game.read("review")["players"]
    assert (review["par"], review["luck"], review["loss"]) == (par, pytest.approx(519 - par), 0)
    again = ok(game.post("rematch"), 201)
    rolls = [Seat(api, again).do(route, **body)["turn"]["dice"] for route, body in TWO_ROLLS]
    assert rolls != [[3] * 5] * 2
    assert (again["round"], again["players"][0]["total"], again["seeded"]) == (1, 0, False)


@pytest.mark.parametrize(
    ("players", "round_", "seat"),
    [([TWO, TWO], 3, 0), ([TWO, ONE, ONE], 2, 1), ([ONE, ONE, {}], 1, 2)],
)
def test_play_starts_where_the_cards_leave_off(memory_api, players, round_, seat):
    game = memory_api.new_game(players=players)
    assert (game.created["round"], game.created["turn"]["seat"]) == (round_, seat)
    end = game.play_out()
    assert (end["round"], [p for p in end["players"] if None in p["scores"].values()]) == (13, [])


def test_online_a_joiner_takes_over_a_vacated_card(memory_api):
    host = memory_api.new_game(online=True, players=[TWO, ONE])
    host.rejects("join", 409, "game_full", invite=host.created["invite"], name="Bo")
    ok(host.remove(1))
    guest = host.admit("Bo")
    assert host.do("start")["round"] == 2
    assert guest.do("roll")["players"][1]["total"] == 3


def test_a_joiner_with_an_empty_card_may_be_one_box_behind(memory_api):
    host = memory_api.new_game(online=True, seats=2, players=[ONE])
    assert host.admit("Bo").created["turn"]["seat"] == 1


def test_a_setting_lets_online_games_be_scripted(serve, memory_api):
    api = serve(allow_online_seeds=True)
    for field, value in [("seed", "demo"), ("throws", ["51516"])]:
        body = {"online": True, field: value}
        invalid(memory_api.post("/v1/games", json=body), f"/{field}")
        assert api.new_game(**body, competitive=True).created["seeded"]
        game = Seat(api, ok(api.post("/v1/games", json=body), 201))
        game.do("start")
        assert game.do("roll")["turn"]["dice"] == [5, 1, 5, 1, 6]


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"throws": ["12345"] * 201}, "/throws"),
        ({"throws": ["12345", [1, 2, 3, 4, 7]]}, "/throws/1/4"),
        ({"throws": ["12345"], "dice_source": "manual"}, "/throws"),
        ({"players": [ONE, TWO]}, "/players/1/scores"),
        ({"players": [TWO, "Bo"]}, "/players/1/scores"),
        ({"players": [TWO, ONE, TWO]}, "/players/2/scores"),
        ({"players": [{"scores": card()}]}, "/players/0/scores"),
        ({"players": [{"scores": {"Twos": 3}}]}, "/players/0/scores/Twos"),
        ({"players": [{"yahtzee_bonus": 100}]}, "/players/0/yahtzee_bonus"),
        ({"players": [ONE], "ruleset": "one_roll"}, "/players/0/scores"),
        ({"players": [TWO], "online": True, "seats": 2}, "/seats"),
    ],
)
def test_a_senseless_script(memory_api, body, pointer):
    invalid(memory_api.post("/v1/games", json=body), pointer)
