"""What a release stored opens in every later one.

Each sample holds the keys that a release wrote to Redis, and requests with the responses it gave
on them. A sample is never edited: a new format adds a new one.
"""

import json
from pathlib import Path

import pytest

from api.records.codec import GameRecord, decode_game, encode_game
from api.records.entries import decode_move, encode_entries
from api.records.formats import FORMAT
from domain.game.history import History
from domain.game.reducer import initial_state
from domain.game.setups import rematch_setup
from domain.game.state import MAX_MOVES
from domain.library.arguments import read_arguments
from domain.library.builders import build_setup
from tests.support.client import Seat, ok, rejected
from tests.support.processes import wait_until

SAMPLES = Path(__file__).with_name("samples")


def only_fields_of(recorded, answer):
    """The answer without the fields that have been added since."""
    if isinstance(recorded, dict) and isinstance(answer, dict):
        return {key: only_fields_of(value, answer[key]) for key, value in recorded.items()}
    if isinstance(recorded, list) and isinstance(answer, list):
        return [only_fields_of(*pair) for pair in zip(recorded, answer, strict=True)]
    return answer


def read_sample(version):
    return json.loads((SAMPLES / f"format-{version}.json").read_text(encoding="utf-8"))


def store_keys(admin, sample):
    for key, value in sample["redis"].items():
        match value:
            case dict():
                admin.hset(key, mapping=value)
            case list():
                admin.rpush(key, *value)
            case str():
                admin.set(key, value)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_stored_games_open_whole_and_play_on(serve, own_redis, admin, version):
    sample = read_sample(version)
    store_keys(admin, sample)
    api = serve(store_url=own_redis.url)
    for exchange in sample["exchanges"]:
        response = api.request(
            exchange["method"], exchange["path"], json=exchange["body"], headers=exchange["headers"]
        )
        assert response.status_code == exchange["status"], response.text
        assert only_fields_of(exchange["answer"], response.json()) == exchange["answer"]


def test_a_stored_timeout_still_acts(serve, own_redis, admin):
    sample = read_sample(3)
    store_keys(admin, sample)
    [(queue, entries)] = sample["queues"].items()
    admin.zadd(queue, entries)
    [(_, game_id, _)] = map(str.split, entries)
    game = Seat(serve(store_url=own_redis.url), {"id": game_id})
    wait_until(lambda: any(move.get("auto") for move in game.moves()))


@pytest.mark.parametrize("version", [2, 3])
def test_a_game_is_written_just_as_the_samples_have_it(version):
    """Fails if a field of the domain is added or renamed without a thought for the format."""
    keys = read_sample(version)["redis"]
    games = {key: held["record"].encode() for key, held in keys.items() if isinstance(held, dict)}
    assert len(games) > 3
    for key, data in games.items():
        record = decode_game(data)
        assert json.loads(encode_game(record)) == json.loads(data)
        history = History(initial_state(record.game.setup))
        for entry in map(str.encode, keys.get(f"{key}:log", [])):
            move = decode_move(entry)
            history.now, history.moves = move.at, []
            history.add(move)
            [written] = encode_entries(history)
            assert [*map(json.loads, written.split(b"\t"))] == [
                *map(json.loads, entry.split(b"\t"))
            ]


def box(category, **switches):
    return {"house_rules": {"boxes": [{"category": category, **switches}]}}


@pytest.mark.parametrize(
    ("rules", "version"),
    [
        ({}, 2),
        ({"ruleset": "yacht", "house_rules": {"upper_bonus": 9, "dice_count": 5}}, 2),
        ({"house_rules": {"columns": [1], "order": "any", "saved_rolls": False}}, 2),
        (box("four_of_a_kind", five_alike=True, first_roll_bonus=0, pays="matched_dice"), 2),
        ({"ruleset": "kniffel"}, 3),
        ({"ruleset": "yatzy", "joker": "free"}, 3),
        ({"ruleset": "yatzy", "house_rules": {"yahtzee_bonus": 50}}, 3),
        ({"house_rules": {"dice_count": 6}}, 3),
        ({"house_rules": {"columns": [2]}}, 3),
        ({"house_rules": {"order": "down"}}, 3),
        ({"house_rules": {"saved_rolls": True}}, 3),
        ({"house_rules": {"boxes": ["yahtzee", "double_yahtzee"]}}, 3),
        (box("four_of_a_kind", five_alike=False), 3),
        (box("full_house", pays="matched_dice"), 3),
        (box("large_straight", run="ace_high"), 3),
        (box("yahtzee", first_roll_bonus=1), 3),
    ],
)
def test_only_a_game_that_uses_something_new_is_written_in_format_3(rules, version):
    game = initial_state(build_setup("seed", **read_arguments(**rules)))
    data = encode_game(GameRecord(game, None, 0, None, None, {}))
    assert (json.loads(data)["format"], decode_game(data).game) == (version, game)


def test_a_game_moves_to_format_3_when_something_new_happens_to_it(serve, own_redis, admin):
    def format_of(game):
        return json.loads(admin.hget(f"yahtzee:game:{{{game.id}}}", "record"))["format"]

    api = serve(store_url=own_redis.url)
    assert format_of(api.new_game(online=True, on_timeout="remove")) == 3
    host, guest = api.online_game("Guest", on_timeout="wait")
    host.do("finish")
    assert format_of(host) == 2
    ok(guest.remove(1))
    assert format_of(host) == 3
    pad = api.new_game(dice_source="manual")
    ok(pad.write(0, "chance", 20))
    assert format_of(pad) == 2
    ok(pad.write(0, "fours", 20, instead_of="chance"))
    pad.via(serve(store_url=own_redis.url)).do("undo")
    assert format_of(pad) == 3  # The log still has that move.


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            lambda record: record.replace(b'"format":2', b'"format":99'),
            "format version 99",
        ),
        (lambda record: record[:-9], "damaged"),
        (lambda record: record.replace(b'"players"', b'"people"'), "damaged"),
    ],
)
def test_an_unreadable_record_is_named_and_left_alone(
    serve, own_redis, admin, caplog, change, cause
):
    api = serve(store_url=own_redis.url)
    game = api.new_game(seed="a secret seed")
    simulation = api.post("/v1/simulations/four-of-a-kind").headers["location"]
    [game_key], [simulation_key] = admin.keys("*:game:*"), admin.keys("*:simulation:*")
    admin.hset(game_key, "record", change(admin.hget(game_key, "record")))
    admin.set(simulation_key, b'{"format":99}')
    before = admin.dump(game_key)
    for method, route in [("GET", ""), ("POST", "roll"), ("DELETE", ""), ("GET", "events")]:
        assert cause in rejected(game.send(method, route), 503, "store_unavailable")["detail"]
    assert "version 99" in rejected(api.get(simulation), 503, "store_unavailable")["detail"]
    whole = api.new_game()
    found = ok(api.get("/v1/games", params={"ids": f"{game.id},{whole.id}"}))
    assert (len(found["games"]), found["missing"], found["unreadable"]) == (1, [], [game.id])
    assert admin.dump(game_key) == before
    assert (cause in caplog.text, "secret" in caplog.text) == (True, False)


def test_a_rematch_of_format_1_never_gives_a_joiner_the_principal_of_another():
    sample = json.loads((SAMPLES / "format-1.json").read_text(encoding="utf-8"))
    games = [
        json.loads(value["record"]) for value in sample["redis"].values() if isinstance(value, dict)
    ]
    [record] = [game for game in games if game["secret"]]
    # A rematch has no lobby, and keeps the principals that its first game gave.
    record["game"]["setup"]["has_lobby"] = False
    record["game"]["players"][2]["party"] = MAX_MOVES
    game = decode_game(json.dumps(record).encode()).game
    assert rematch_setup(game, "seed", lobby=True).principal_base >= MAX_MOVES
