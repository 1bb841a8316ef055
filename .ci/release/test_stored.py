"""What the release stored opens whole: it reads, replays and plays on as it would have."""

import pytest
from stored_games import GAMES, REPEATABLE, play, seated

from tests.support.client import ok, rejected
from tests.support.processes import wait_until

KEYS_KEPT = 64


def read_everything(twins, seat):
    for route in ("", "moves", "moves?after=2", "advice", "review"):
        seat.send("GET", route)
    twins.compare_first_events(seat)
    twins.compare_first_events(seat, after=0)
    twins.compare_first_events(seat, {"Last-Event-ID": "1"}, after=0)


def replay_everything(twins):
    create, *changes = twins.receipts
    for (method, url, headers, body), first in [create, *changes[-KEYS_KEPT:]]:
        again = twins.request(method, url, headers=headers, json=body)
        assert ok(again, first.status_code) == first.json()


def play_to_the_end(seats):
    host = seats[0]
    if host.read()["status"] == "waiting":
        seats = [*seats, *seated(host.admit("Late"))]
        host.do("start")
    # Undo reaches back into what the release stored, here across the end of a turn.
    for _ in range(4):
        if "undo" in host.read()["actions"]:
            host.do("undo")
    assert play(seats)[0].read()["status"] == "finished"


@pytest.mark.parametrize("name", GAMES)
def test_a_stored_game_reads_replays_and_plays_on(twins, name):
    with twins.release_alone():
        seats = GAMES[name](twins)
    read_everything(twins, seats[0])
    replay_everything(twins)

    play_to_the_end(seats)
    # By now today's code has rewritten the record, which must have lost nothing.
    read_everything(twins, seats[0])
    replay_everything(twins)

    # A fresh rematch has a secret seed, so a bot that starts it would throw different dice.
    if not seats[0].read()["players"][0]["bot"]:
        seats[-1].post("rematch")
        seats[0].post("rematch")
        read_everything(twins, seats[0])
    seats[0].send("DELETE")
    seats[0].send("GET")


@pytest.mark.parametrize("name", REPEATABLE)
def test_a_new_game_goes_as_it_did(twins, name):
    seats = REPEATABLE[name](twins)
    read_everything(twins, seats[0])
    play_to_the_end(seats)
    read_everything(twins, seats[0])


def retry_last(twins, *spellings, different):
    (method, url, headers, _), first = twins.receipts[-1]
    for body in spellings:
        again = twins.request(method, url, headers=headers, json=body)
        assert ok(again, first.status_code) == first.json()
    reused = twins.request(method, url, headers=headers, json=different)
    rejected(reused, 422, "idempotency_key_reused")


def test_a_stored_create_key_knows_other_spellings(twins):
    body = {
        "ruleset": "official",
        "joker": "free",
        "dice_source": "server",
        "seed": "42",
        "players": ["Ada", {"bot": "casual"}, {"name": "Hal", "bot": "perfect"}],
        "hints": False,
        "online": False,
    }
    with twins.release_alone():
        twins.new_game(**body)
    players = [
        {"name": " Ada "},
        {"bot": "Casual", "name": None},
        {"bot": "PERFECT", "name": "Hal"},
    ]
    retry_last(
        twins,
        dict(reversed(body.items())),
        body | {"players": players, "turn_seconds": None},
        body | {"ruleset": "Official", "joker": "FREE", "seed": 42, "hints": "no", "online": "n"},
        different=body | {"players": ["Ada", {"bot": "casual"}]},
    )


@pytest.mark.parametrize(
    ("settings", "spellings"),
    [
        ({}, ["full_house", 9, "9", "Full House", "full-house"]),
        ({}, [1, "ones", "Aces"]),
        ({}, ["3 of a kind", "three_of_a_kind", 7]),
        ({"ruleset": "simple"}, [9, "full_house", "FULL HOUSE"]),
        ({"ruleset": "one_roll"}, ["Chance", "chance", 13]),
    ],
)
def test_a_stored_score_key_knows_other_spellings(twins, settings, spellings):
    first, *others = spellings
    with twins.release_alone():
        twins.new_game(dice_source="manual", **settings).do("score", category=first, dice="11155")
    retry_last(
        twins,
        *({"dice": [1, 1, 1, 5, 5], "category": category} for category in others),
        different={"category": "yahtzee", "dice": "11155"},
    )


def test_stored_roll_reroll_and_join_keys_know_other_spellings(twins):
    def manual(route, **body):
        with twins.release_alone():
            game = twins.new_game(dice_source="manual")
            game.do("roll", dice="1 2 3 4 6")
            if body:
                game.do(route, **body)

    manual("roll")
    retry_last(twins, {"dice": list("12346")}, {"dice": "1,2;3 4 6"}, different={"dice": "64321"})
    dice = {"dice": [1, 2, 3, 4, 5]}
    manual("reroll", reroll="n n n n y", **dice)
    retry_last(twins, {"reroll": [False, "N", "no", False, True], **dice}, different=dice)
    manual("reroll", keep_faces=[1, 2], **dice)
    retry_last(twins, {"keep_faces": "12", "reroll": None, **dice}, different=dice)
    with twins.release_alone():
        invite = twins.online_game("Bo", start=False)[0].created["invite"]
    retry_last(
        twins, {"name": " Bo ", "invite": invite}, different={"name": "Cy", "invite": invite}
    )


def test_a_stored_deadline_still_passes(twins):
    with twins.release_alone():
        _, guest = twins.online_game("Guest", turn_seconds=1)
        # Asked of the release alone, since the deadline could fall between the two requests.
        probe = twins.online_game("Guest", turn_seconds=1)[1]
        wait_until(lambda: probe.remove(0).status_code == 200)
    assert ok(guest.remove(0))["host"] == 1


@pytest.mark.parametrize("body", [{}, {"seed": "demo"}, {"trials": 2000}])
def test_a_stored_simulation_reads(twins, body):
    with twins.release_alone():
        made = twins.post("/v1/simulations/four-of-a-kind", json=body)
    assert ok(twins.get(made.headers["location"])) == ok(made, 201)
