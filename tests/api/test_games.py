import hashlib
import hmac
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.client import Seat, invalid, ok, rejected

BOXES = "ones twos threes fours fives sixes three_of_a_kind four_of_a_kind full_house"
BOXES = [*BOXES.split(), "small_straight", "large_straight", "yahtzee", "chance"]


def published_throw(seed, seat, round_, roll):
    digest = hmac.new(seed.encode(), f"{seat}:{round_}:{roll}".encode(), "sha256").hexdigest()
    return [int(digest, 16) // 6**position % 6 + 1 for position in range(5)]


def test_a_new_game_shows_every_field(api):
    response = api.post("/v1/games")
    game = ok(response, 201)
    assert response.headers["location"] == f"/v1/games/{game['id']}"
    assert response.headers["etag"] == '"0"'
    assert [game.pop(field) for field in ("token", "invite", "your_seats")] == [None] * 3
    assert ok(api.get(response.headers["location"])) == game
    lifetime = datetime.fromisoformat(game.pop("expires_at")) - datetime.now(UTC)
    assert timedelta(days=7, minutes=-1) < lifetime <= timedelta(days=7)
    assert datetime.fromisoformat(game.pop("created_at")) <= datetime.now(UTC)
    assert (len(game.pop("id")), len(game.pop("commitment"))) == (22, 64)
    assert game == {
        "version": 0,
        "status": "playing",
        "ruleset": "official",
        "joker": "forced",
        "has_house_rules": False,
        "dice_source": "server",
        "online": False,
        "hints": True,
        "turn_seconds": None,
        "on_timeout": None,
        "seats": None,
        "competitive": False,
        "metadata": {},
        "round": 1,
        "turn": {
            "seat": 0,
            "rolls_left": 3,
            **dict.fromkeys(["dice", "sorted", "thrown", "roll_type", "deadline"]),
            "options": [],
        },
        "actions": ["roll", "finish"],
        "players": [
            {
                "seat": 0,
                "name": "Player 1",
                "bot": None,
                "has_left": False,
                "scores": dict.fromkeys(BOXES),
                **dict.fromkeys(["upper_subtotal", "upper_bonus", "yahtzee_bonus", "total"], 0),
                "columns": None,
                "saved_rolls": None,
                "roll_types": {},
                "rank": None,
                "metadata": {},
            }
        ],
        "winners": [],
        **dict.fromkeys(["end_reason", "host", "next_game_id", "revealed_seed", "finished_at"]),
        "seeded": False,
    }


@pytest.mark.every_store
def test_a_whole_game_can_be_verified_against_its_commitment(api):
    game = api.new_game(players=["Ada", "Bo"])
    for _ in range(26):
        assert game.do("roll")["turn"]["rolls_left"] == 2
        assert game.do("reroll", reroll=["y", "n", "y", "n", "n"])["turn"]["rolls_left"] == 1
        state = game.do("reroll", keep_faces="")
        assert (state["actions"], state["revealed_seed"]) == (["score", "finish"], None)
        end = game.do("score", category=state["turn"]["options"][-1]["category"])
    assert (end["status"], end["end_reason"], end["round"]) == ("finished", "completed", 13)
    assert (end["turn"], end["actions"], end["version"]) == (None, ["rematch"], 104)
    seed = end["revealed_seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == game.created["commitment"]
    dice, totals = [None] * 5, [0, 0]
    for index, move in enumerate(game.moves()):
        assert move["number"] == index + 1
        if move["action"] == "score":
            totals[move["seat"]] += move["points"] + move["bonus"]
        else:
            throw = published_throw(seed, move["seat"], move["round"], index % 4 + 1)
            dice = [n if t else o for o, n, t in zip(dice, throw, move["thrown"], strict=True)]
        assert move["dice"] == dice
    assert totals == [player["total"] for player in end["players"]]
    assert [sum(player["roll_types"].values()) for player in end["players"]] == [13, 13]


@pytest.mark.parametrize("seed", [0, "0", "ünï 🎲", "x" * 128])
def test_a_callers_seed_fixes_the_dice_and_is_never_shown(api, seed):
    game = api.new_game(seed=seed)
    assert game.do("roll")["turn"]["dice"] == published_throw(str(seed), 0, 1, 1)
    end = game.do("finish")
    assert (end["seeded"], end["commitment"], end["revealed_seed"]) == (True, None, None)


def test_a_turn_rejects_each_step_out_of_order(api):
    game = api.new_game(seed="demo")
    game.rejects("reroll", 409, "must_roll_first", keep_faces=[])
    game.rejects("score", 409, "must_roll_first", category="chance")
    game.rejects("roll", 409, "dice_not_accepted", dice="66666")
    dice = game.do("roll")["turn"]["dice"]
    game.rejects("roll", 409, "already_rolled")
    game.rejects("reroll", 409, "nothing_to_reroll", keep_faces=dice)
    game.rejects("reroll", 409, "nothing_to_reroll", reroll=[False] * 5)
    game.rejects("reroll", 409, "faces_not_held", keep_faces=[dice[0]] * 5)
    game.rejects("reroll", 409, "dice_not_accepted", dice="66666")
    game.rejects("score", 409, "dice_not_accepted", category="yahtzee", dice="66666")
    game.do("reroll", keep_faces=[])
    game.do("reroll", keep_faces=[])
    game.rejects("reroll", 409, "no_rolls_left", keep_faces=[])
    game.do("score", category="chance")
    game.rejects("score", 409, "must_roll_first", category="chance")
    game.do("roll")
    game.rejects("score", 409, "category_filled", category="chance")
    game.rejects("rematch", 409, "game_not_finished")
    game.do("finish")
    for route in ("roll", "finish"):
        game.rejects(route, 409, "game_finished")
    for route in ("pass", "undo", "start"):
        game.rejects(route, 409, "not_available")
    game.rejects("join", 409, "not_available", invite="x", name="Bo")
    rejected(game.remove(0), 409, "not_available")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [({}, ""), ({"reroll": [True] * 5, "keep_faces": []}, "/keep_faces")],
)
def test_a_reroll_says_what_to_throw_in_one_way(api, body, pointer):
    assert "keep_faces" in invalid(api.new_game().post("reroll", **body), pointer)


def test_equal_totals_share_a_rank(api):
    game = api.new_game(players=["A", "B", "C"], dice_source="manual")
    for dice in ("66654", "11123", "66654"):
        game.do("score", category="chance", dice=dice)
    game.do("roll", dice="12345")
    end = game.do("finish")
    assert [player["rank"] for player in end["players"]] == [1, 3, 1]
    assert (end["winners"], end["end_reason"], end["round"]) == ([0, 2], "ended_early", 2)
    assert end["players"][0]["roll_types"] == {"three_of_a_kind": 1, "large_straight": 1}


@pytest.mark.every_store
def test_a_rematch_keeps_the_settings_and_is_made_once(api):
    game = api.new_game(players=["Ada", "Bo"], joker="FREE", hints="no", seed=1)
    game.play_turn()
    game.do("finish")
    response = game.post("rematch")
    new = ok(response, 201)
    assert response.headers["location"] == f"/v1/games/{new['id']}"
    assert (new["version"], new["joker"], new["hints"]) == (0, "free", False)
    assert (new["seeded"], len(new["commitment"])) == (False, 64)
    assert [(p["name"], p["total"]) for p in new["players"]] == [("Ada", 0), ("Bo", 0)]
    assert game.read()["next_game_id"] == game.moves()[-1]["next_game_id"] == new["id"]
    rolled = Seat(api, new).do("roll")
    assert game.do("rematch") == rolled
    assert game.read()["version"] == 4
    Seat(api, new).send("DELETE")
    assert "rematch" in game.rejects("rematch", 404, "not_found")


@pytest.mark.every_store
def test_moves_can_be_read_from_any_point(api):
    game = api.new_game()
    game.play_turn()
    assert [move["action"] for move in game.read("moves?after=0")["moves"]] == ["roll", "score"]
    assert game.read("moves?after=1")["moves"] == game.moves()[1:]
    assert game.read("moves?after=2") == game.read(f"moves?after={2**53 - 1}") == {"moves": []}
    for garbled in ("-1", "x", "1.5", "", "9" * 5000):
        invalid(game.send("GET", f"moves?after={garbled}"), "/after", "query")


@pytest.mark.every_store
def test_a_deleted_game_is_gone(api):
    game = api.new_game()
    response = game.send("DELETE")
    assert (response.status_code, response.content) == (204, b"")
    for method, route in [("GET", ""), ("DELETE", ""), ("POST", "roll"), ("GET", "events")]:
        rejected(game.send(method, route), 404, "not_found")


@pytest.mark.parametrize("game_id", ["x", "%00", "%F0%9F%8E%B2", "%ff", "%7Bid%7D", "a" * 5000])
@pytest.mark.every_store
def test_any_other_id_is_not_found(api, game_id):
    rejected(api.get(f"/v1/games/{game_id}"), 404, "not_found")
    rejected(api.get(f"/v1/simulations/{game_id}"), 404, "not_found")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"ruleset": "simple", "joker": "free"}, "/joker"),
        ({"dice_source": "manual", "seed": 0}, "/seed"),
        ({"online": True, "seed": "x"}, "/seed"),
        ({"turn_seconds": 30}, "/turn_seconds"),
        ({"online": True, "turn_seconds": 0}, "/turn_seconds"),
        ({"players": [{"bot": "casual"}]}, "/players"),
        ({"players": ["A", {"bot": "casual"}], "ruleset": "simple"}, "/players/1/bot"),
        ({"players": ["A", {"bot": "casual"}], "dice_source": "manual"}, "/players/1/bot"),
        ({"players": ["A", {"name": " "}]}, "/players/1/name"),
        ({"hints": 1}, "/hints"),
    ],
)
def test_a_senseless_game_is_rejected(api, body, pointer):
    assert invalid(api.post("/v1/games", json=body), pointer)


@pytest.mark.every_store
def test_twelve_names_stay_text(api):
    names = ['<b>"Ada"</b>', "李小龍", "\\n\\t", "🎲" * 40, *"abcdefgh"]
    assert [player["name"] for player in api.new_game(players=names).read()["players"]] == names
