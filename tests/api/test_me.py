"""`/me` lists all that its caller can do, and nothing else."""

from copy import deepcopy

import pytest

from api import create_app
from api.clock import now_ms
from api.service import access
from tests.support.client import ok, rejected

SEATS = range(5)


def lobby(api, **settings):
    players = ["Host", {"bot": "casual"}] if "dice_source" not in settings else ["Host", "Host too"]
    seats = api.online_game("Guest", "Leaver", players=players, start=False, **settings)
    ok(seats[2].remove(3))
    return seats


def in_play(api, **settings):
    host, guest, leaver = lobby(api, **settings)
    host.do("start")
    while host.read()["turn"]["seat"] != 2:
        ok(host.write(host.read()["turn"]["seat"], "chance", 9)) if settings.get(
            "dice_source"
        ) else host.play_turn()
    guest.do("roll", dice="12346" if settings.get("dice_source") else None)
    return host, guest, leaver


def finished(api, *, rematch):
    seats = in_play(api, dice_source="manual")
    seats[0].do("finish")
    if rematch:
        seats[0].post("rematch")
    return seats


def ordinary(api, **settings):
    game = api.new_game(players=["Ada", "Bo"], **settings)
    game.do("score", category="chance", dice="12356") if settings else game.play_turn()
    return [game]


STAGES = {
    "lobby": lobby,
    "in play": in_play,
    "competitive": lambda api: in_play(api, competitive=True),
    "manual": lambda api: in_play(api, dice_source="manual"),
    "finished": lambda api: finished(api, rematch=False),
    "rematched": lambda api: finished(api, rematch=True),
    "ordinary": ordinary,
    "ordinary manual": lambda api: ordinary(api, dice_source="manual", ruleset="simple"),
}


def attempts(caller):
    """Every change, under the name that `/me` would list it by."""
    state = caller.read()
    dice = {"dice": "66666"} if state["dice_source"] == "manual" else {}
    options = (state["turn"] or {}).get("options") or [{"category": "yahtzee"}]
    bodies = {
        "join": {"invite": caller.created["invite"] or "", "name": "Late"},
        "roll": dice,
        "reroll": {"keep_faces": [], **dice},
        "score": {"category": options[0]["category"], **dice},
    }
    for action in ("join", "start", "roll", "reroll", "score", "pass", "undo", "finish", "rematch"):
        yield ("actions", action), ("POST", action, bodies.get(action))
    yield ("may_delete", True), ("DELETE", "", None)
    for seat in SEATS:
        player = f"players/{seat}"
        yield ("may_remove", seat), ("DELETE", player, None)
        yield ("may_autoplay", seat), ("POST", f"{player}/autoplay", None)
        yield ("may_rename", seat), ("PATCH", player, {"name": "New"})
        yield ("may_fill", seat), ("PUT", f"{player}/scores/yahtzee", {"points": 50})
        if seat < len(state["players"]) and state["players"][seat]["scores"]["chance"]:
            yield ("may_correct", seat), ("PUT", f"{player}/scores/chance", {"points": 20})


@pytest.mark.parametrize("overdue", [False, True])
@pytest.mark.parametrize("stage", STAGES)
def test_all_that_it_lists_succeeds_and_all_else_is_rejected(serve, monkeypatch, stage, overdue):
    app = create_app(create_rate=0)
    callers = STAGES[stage](serve(app))
    games = app.state.services.store._games
    saved = deepcopy(games[callers[0].id])
    if overdue:
        monkeypatch.setattr(access, "now_ms", lambda: now_ms() + 200_000)
    for caller in callers:
        me = caller.read("me")
        listed = {
            (name, item)
            for name in me
            if name.startswith(("actions", "may_"))
            for item in as_list(me[name])
        }
        succeeded = set()
        for name, (method, route, body) in list(attempts(caller)):
            response = caller.send(method, route, json=body)
            assert response.status_code < 500
            assert response.status_code != 422, response.text
            if response.is_success:
                succeeded.add(name)
            games[caller.id] = deepcopy(saved)
        assert succeeded == listed


def as_list(value):
    return value if isinstance(value, list) else [True] * value


def test_it_gives_a_token_its_seats_and_the_invite(api):
    host, guest, leaver = lobby(api)
    found = [
        (me["your_seats"], me["invite"])
        for me in (seat.read("me") for seat in (host, guest, leaver))
    ]
    assert found == [([0], host.created["invite"]), ([2], host.created["invite"]), ([], None)]
    assert host.read("me")["version"] == host.read()["version"] == 3
    assert host.send("GET", "me").headers["cache-control"] == "no-store"
    rejected(host.holding(None).send("GET", "me"), 401, "token_required")
    me = api.new_game().read("me")
    assert (me["your_seats"], me["invite"], me["actions"]) == (None, None, ["roll", "finish"])
