"""Every change, in every state of a game, with several errors at once: the same is reported."""

import pytest

from tests.support.client import Seat, new_key

CHANGES = [
    ("POST", "roll", {}),
    ("POST", "roll", {"dice": "12345"}),
    ("POST", "reroll", {"keep_faces": [4, 4, 4, 4]}),
    ("POST", "reroll", {"reroll": "nnnnn"}),
    ("POST", "reroll", {"keep_faces": [2], "dice": "11111"}),
    ("POST", "score", {"category": "yahtzee"}),
    ("POST", "score", {"category": "ones"}),
    ("POST", "join", {"invite": "not this game's", "name": "Cy"}),
    *(("POST", route, {}) for route in ("pass", "undo", "finish", "rematch", "start")),
    ("POST", "rematch", {"rotate": True, "lobby": True}),
    *(("POST", f"players/{seat}/autoplay", {}) for seat in (0, 9)),
    *(("PATCH", f"players/{seat}", {"name": "Di"}) for seat in (1, 9)),
    ("PUT", "players/0/scores/yahtzee", {"points": 0}),
    ("PUT", "players/1/scores/twos", {"points": 7}),
    ("PUT", "players/9/scores/one_pair", {"points": 2, "yahtzee_bonus": 100}),
    *(("DELETE", route, None) for route in ("players/0", "players/1", "players/9", "")),
]
STALE = {"If-Match": '"999"'}
ROLL, REROLL, FINISH = ("roll", {}), ("reroll", {"keep_faces": []}), ("finish", {})
SIXES = {"dice": "66666"}


def local(*moves, **settings):
    def make(api):
        game = api.new_game(**settings)
        for route, body in moves:
            game.do(route, **body)
        return [game]

    return make


def online(*moves, guests=("Guest",), start=True, leaver=False, **settings):
    def make(api):
        host, *_, guest = api.online_game(*guests, start=start, **settings)
        for route, body in moves:
            host.do(route, **body)
        if leaver:
            guest.remove(len(guests))
        return [host.holding(None), host.holding("0_forged"), guest, host]

    return make


def missing(api):
    return [Seat(api, {"id": "A" * 22})]


STATES = {
    "missing": missing,
    "before_a_roll": local(seed="demo"),
    "out_of_rolls": local(ROLL, REROLL, REROLL, seed="demo"),
    "finished": local(FINISH, seed="demo"),
    "simple": local(ROLL, ruleset="simple", seed="demo"),
    "one_roll": local(ROLL, ruleset="one_roll", seed="demo"),
    "manual": local(dice_source="manual"),
    "joker": local(
        ("score", {"category": "yahtzee", **SIXES}), ("roll", SIXES), dice_source="manual"
    ),
    "lobby": online(start=False),
    "online": online(ROLL),
    "online_with_a_leaver": online(guests=("Stays", "Leaves"), leaver=True),
    "online_manual": online(dice_source="manual"),
    "competitive": online(ROLL, competitive=True),
    "online_finished": online(FINISH),
}


@pytest.mark.parametrize("state", STATES)
def test_the_first_error_is_the_same(twins, state):
    callers = None
    for method, route, body in CHANGES:
        if callers is None:
            with twins.release_alone():
                callers = STATES[state](twins)
        # For the caller who made the last change, this is a key reused for another request.
        used = {"Idempotency-Key": last_key(twins)}
        for caller in callers:
            if state == "online_finished" and method == "DELETE" and route == own_seat(caller):
                continue  # The release rejected it. Now it declines the rematch.
            caller.send(method, route, used | STALE, json={**(body or {}), "colour": "red"})
            caller.send(method, route, used | STALE, json=body)
            caller.send(method, route, STALE, json=body)
            if caller.send(method, route, json=body).is_success:
                callers = None
                break


def own_seat(caller):
    return f"players/{caller.created['your_seats'][0]}"


def last_key(twins):
    if not twins.stored_changes:
        return new_key()["Idempotency-Key"]
    (_, _, headers, _), _ = twins.stored_changes[-1]
    return headers["Idempotency-Key"]


def test_a_full_lobby_checks_the_invite_first(twins):
    (host,) = twins.online_game(start=False, players=["Ada"] * 12)
    assert host.post("join", invite="wrong", name="Bo").json()["code"] == "bad_invite"
    assert host.post("join", invite=host.created["invite"], name="Bo").json()["code"] == "game_full"
