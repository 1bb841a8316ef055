"""What a release stored opens whole: it reads, replays and plays on as it would have."""

import pytest
from releases import FIRST, LATEST
from stored_games import (
    EVERY_HOUSE_RULE,
    FIRST_GAMES,
    GAMES,
    LATE_CARD,
    REPEATABLE,
    play,
    play_to_the_end,
)

from tests.support.client import ok, rejected
from tests.support.processes import wait_until

KEYS_KEPT = 64
both_releases = pytest.mark.parametrize("release_name", [FIRST, LATEST])


def read_everything(twins, seat, release_name=LATEST):
    for route in ("", "moves", "moves?after=2", "advice", "review"):
        seat.send("GET", route)
    if release_name != FIRST:
        seat.send("GET", "me")
        seat.send("GET", "ruleset")
        twins.get(f"/v1/games?ids={seat.id},missing")
    twins.compare_first_events(seat)
    twins.compare_first_events(seat, after=0)
    twins.compare_first_events(seat, {"Last-Event-ID": "1"}, after=0)


def replay(twins, stored_changes):
    create, *changes = stored_changes
    for (method, url, headers, body), first in [create, *changes[-KEYS_KEPT:]]:
        again = twins.request(method, url, headers=headers, json=body)
        assert ok(again, first.status_code) == first.json()


@pytest.mark.parametrize(
    ("release_name", "name"), [*((FIRST, n) for n in FIRST_GAMES), *((LATEST, n) for n in GAMES)]
)
def test_a_stored_game_reads_replays_and_plays_on(twins, release_name, name):
    with twins.release_alone():
        seats = GAMES[name](twins)
    read_everything(twins, seats[0], release_name)
    replay(twins, twins.stored_changes)

    play_to_the_end(seats)
    # By now today's code has rewritten the record, which must have lost nothing.
    read_everything(twins, seats[0], release_name)
    replay(twins, twins.stored_changes)

    # A new rematch has a secret seed, so a bot that starts it would throw different dice.
    # The release started a competitive rematch with one player left, which was a wrong result.
    game = seats[0].read()
    remaining = [player for player in game["players"] if not player["has_left"]]
    if not game["players"][0]["bot"] and not (game.get("competitive") and len(remaining) == 1):
        seats[-1].post("rematch")
        seats[0].post("rematch")
        read_everything(twins, seats[0], release_name)
    seats[0].send("DELETE")
    seats[0].send("GET")


def test_a_sqlite_file_with_every_game_reads_replays_and_plays_on(twins_on_sqlite, subtests):
    twins, stored = twins_on_sqlite, {}
    with twins.release_alone():
        simulation = twins.post("/v1/simulations/four-of-a-kind")
        for name, make in GAMES.items():
            twins.stored_changes = []
            stored[name] = make(twins), twins.stored_changes
    assert ok(twins.get(simulation.headers["location"])) == simulation.json()
    for name, (seats, changes) in stored.items():
        with subtests.test(name):
            replay(twins, changes)
            play(seats, 1)
            seats[0].read()
            seats[0].moves()
            assert seats[0].send("DELETE").status_code in (204, 403)


@pytest.mark.parametrize("name", REPEATABLE)
def test_a_new_game_goes_as_it_did(twins, name):
    seats = REPEATABLE[name](twins)
    read_everything(twins, seats[0])
    play_to_the_end(seats)
    read_everything(twins, seats[0])


@pytest.mark.parametrize("name", ["champion", "starting_cards"])
def test_forecasts_and_advice_for_a_goal_in_a_stored_game(twins, name):
    with twins.release_alone():
        (seat,) = GAMES[name](twins)
        seat.do("roll")
    for route in ("forecast", "forecast?at=1", "advice?goal=win", "advice?target=90"):
        seat.read(route)
    for query in ("forecast?at=999", "advice?goal=banana", "advice?goal=win&target=90"):
        assert seat.send("GET", query).is_client_error


def retry_last(twins, *spellings, different):
    (method, url, headers, _), first = twins.stored_changes[-1]
    for body in spellings:
        again = twins.request(method, url, headers=headers, json=body)
        assert ok(again, first.status_code) == first.json()
    reused = twins.request(method, url, headers=headers, json=different)
    rejected(reused, 422, "idempotency_key_reused")


@both_releases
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


@both_releases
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


@both_releases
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


def test_a_stored_create_key_with_house_rules_knows_other_spellings(twins):
    rules = EVERY_HOUSE_RULE
    with twins.release_alone():
        twins.new_game(house_rules=rules, joker="none", throws=["12345"])
    boxes = [{"pays": "60", "label": "Kniffel", "category": "Yahtzee"}, *rules["boxes"][1:]]
    respelt = dict(reversed(rules.items())) | {"rolls_per_turn": "4", "boxes": boxes}
    retry_last(
        twins,
        {"house_rules": respelt, "joker": "None", "throws": [[1, 2, 3, 4, 5]], "seats": None},
        different={"house_rules": rules | {"upper_bonus": 1}, "joker": "none", "throws": ["12345"]},
    )


def test_a_stored_create_key_with_cards_and_metadata_knows_other_spellings(twins):
    ada = {"name": "Ada", "scores": LATE_CARD, "yahtzee_bonus": 100, "metadata": {"user": "ü"}}
    body = {"players": [ada, ada], "metadata": {"a": "1", "b": "2"}, "online": True, "seats": 2}
    with twins.release_alone():
        twins.new_game(**body)
    scores = dict(reversed(LATE_CARD.items()))
    retry_last(
        twins,
        body | {"players": [ada | {"scores": scores, "bot": None}, ada], "seats": "2"},
        body | {"metadata": {"b": "2", "a": "1"}},
        different=body | {"players": [ada | {"metadata": {"user": "u"}}, ada]},
    )


def test_stored_write_rename_rematch_and_join_keys_know_other_spellings(twins):
    def manual(change):
        with twins.release_alone():
            change(twins.new_game(dice_source="manual", players=["Ada", "Bo"]))

    manual(lambda game: ok(game.write(0, "Full House", 25)))
    retry_last(twins, {"points": "25", "yahtzee_bonus": None}, different={"points": 0})
    manual(lambda game: ok(game.write(0, 12, 50, yahtzee_bonus=0)))
    retry_last(twins, {"yahtzee_bonus": "0", "points": 50}, different={"points": 0})
    manual(lambda game: ok(game.rename(1, "Zoë")))
    retry_last(twins, {"name": " Zoë "}, different={"name": "Zoe"})
    manual(lambda game: (game.do("finish"), ok(game.post("rematch", rotate=True), 201)))
    retry_last(twins, {"rotate": "yes", "lobby": None}, different={})
    with twins.release_alone():
        (host,) = twins.online_game(start=False)
        body = {"invite": host.created["invite"], "name": "Bo", "metadata": {"user": "b"}}
        ok(host.post("join", **body), 201)
    retry_last(twins, dict(reversed(body.items())), different=body | {"metadata": {"user": "c"}})


@both_releases
def test_a_stored_deadline_still_passes(twins):
    with twins.release_alone():
        _, guest = twins.online_game("Guest", turn_seconds=1)
        # Asked of the release alone, since the deadline could fall between the two requests.
        probe = twins.online_game("Guest", turn_seconds=1)[1]
        wait_until(lambda: probe.remove(0).status_code == 200)
    assert ok(guest.remove(0))["host"] == 1


@both_releases
@pytest.mark.parametrize("body", [{}, {"seed": "demo"}, {"trials": 2000}])
def test_a_stored_simulation_reads(twins, body):
    with twins.release_alone():
        made = twins.post("/v1/simulations/four-of-a-kind", json=body)
    assert ok(twins.get(made.headers["location"])) == ok(made, 201)
