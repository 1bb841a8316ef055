"""Every changing route of an online game, against every role."""

import re

import pytest

from tests.support.client import Client, ok, rejected
from tests.support.serving import serving

ROLES = ("stranger", "spectator", "departed", "waiting", "on_turn", "host", "admin")
ADMIN_TOKEN = "a" * 32
NO_TOKEN = (401, "token_required")
NO_RIGHT = (403, "not_allowed")
NOT_NOW = (403, "not_your_turn")
OVER = (409, "game_finished")
OUTSIDERS = (NO_TOKEN, NO_TOKEN, NO_RIGHT)
# The stage of the game, the request, and its outcome for each role. Seats: host 0, on_turn 1,
# waiting 2, departed 3. A stranger holds another game's token, and a spectator none.
TABLE = [
    ("lobby", "POST join", (201,) * 7),
    ("lobby", "POST start", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, NO_RIGHT)),
    ("lobby", "DELETE players/2", (*OUTSIDERS, 200, NO_RIGHT, 200, 200)),
    ("lobby", "DELETE players/0", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, 200)),
    ("lobby", "DELETE", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 204, 204)),
    ("lobby", "PATCH players/2", (*OUTSIDERS, 200, NO_RIGHT, NO_RIGHT, 200)),
    ("served", "POST players/1/autoplay", (*OUTSIDERS, NO_RIGHT, 200, NO_RIGHT, 200)),
    ("served", "POST players/2/autoplay", (*OUTSIDERS, NOT_NOW, NO_RIGHT, NO_RIGHT, NOT_NOW)),
    ("turn", "PUT players/1/scores/chance", (*OUTSIDERS, NOT_NOW, 200, NOT_NOW, NO_RIGHT)),
    ("turn", "PUT players/2/scores/chance", (*OUTSIDERS, NOT_NOW, NOT_NOW, NOT_NOW, NO_RIGHT)),
    ("turn", "PUT players/0/scores/chance", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, NO_RIGHT)),
    ("over", "PUT players/0/scores/chance", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, NO_RIGHT)),
    ("over", "PATCH players/1", (*OUTSIDERS, NO_RIGHT, 200, NO_RIGHT, 200)),
    ("turn", "POST roll", (*OUTSIDERS, NOT_NOW, 200, NOT_NOW, NO_RIGHT)),
    ("rolled", "POST reroll", (*OUTSIDERS, NOT_NOW, 200, NOT_NOW, NO_RIGHT)),
    ("rolled", "POST score", (*OUTSIDERS, NOT_NOW, 200, NOT_NOW, NO_RIGHT)),
    ("rolled", "POST pass", (*OUTSIDERS, NOT_NOW, 200, NOT_NOW, NO_RIGHT)),
    ("rolled", "POST undo", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, NO_RIGHT)),
    ("rolled", "POST finish", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, 200)),
    ("rolled", "DELETE players/1", (*OUTSIDERS, NO_RIGHT, 200, NO_RIGHT, 200)),
    ("rolled", "DELETE players/2", (*OUTSIDERS, 200, NO_RIGHT, NO_RIGHT, 200)),
    ("rolled", "DELETE", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 204, 204)),
    ("over", "POST rematch", (*OUTSIDERS, 201, 201, 201, NO_RIGHT)),
    ("over", "DELETE players/2", (NO_TOKEN, NO_TOKEN, OVER, 200, OVER, OVER, 200)),
    ("over", "POST undo", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 200, NO_RIGHT)),
    ("over", "DELETE", (*OUTSIDERS, NO_RIGHT, NO_RIGHT, 204, 204)),
]


@pytest.fixture(scope="module")
def api():
    with serving(admin_token=ADMIN_TOKEN) as url, Client(url) as client:
        yield client


def table_at(api, stage):
    host, on_turn, waiting, departed = api.online_game(
        "On turn",
        "Waiting",
        "Departed",
        ruleset="simple",
        dice_source="server" if stage == "served" else "manual",
        start=False,
    )
    ok(departed.remove(3))
    if stage != "lobby":
        host.do("start")
        host.play_turn() if stage == "served" else host.do("score", category="chance", dice="12356")
    if stage in ("rolled", "over"):
        on_turn.do("roll", dice="12356")
    if stage == "over":
        host.do("finish")
    stranger = host.holding(api.new_game(online=True).token)
    callers = (
        stranger,
        host.holding(None),
        departed,
        waiting,
        on_turn,
        host,
        host.holding(ADMIN_TOKEN),
    )
    return dict(zip(ROLES, callers, strict=True))


@pytest.mark.parametrize(
    ("stage", "line", "role", "outcome"),
    [
        pytest.param(stage, line, role, outcome, id=f"{stage}: {line} as {role}")
        for stage, line, outcomes in TABLE
        for role, outcome in zip(ROLES, outcomes, strict=True)
    ],
)
def test_who_may_do_what(api, stage, line, role, outcome):
    caller = table_at(api, stage)[role]
    method, _, route = line.partition(" ")
    body = {
        "join": {"invite": caller.created["invite"], "name": "Late"},
        "roll": {"dice": "11111"},
        "reroll": {"dice": "11111"},
        "score": {"category": "chance"},
    }.get(route) or {"PATCH": {"name": "New"}, "PUT": {"points": 20}}.get(method)
    before = caller.read()
    response = caller.send(method, route, json=body)
    if isinstance(outcome, int):
        assert response.status_code == outcome
        assert caller.send("GET").json() != before
    else:
        rejected(response, *outcome)
        assert caller.read() == before


def test_the_table_covers_every_changing_route(memory_api):
    paths = ok(memory_api.get("/openapi.json"))["paths"]
    changing = {
        f"{method.upper()} {path.removeprefix('/v1/games/{id}').strip('/')}".strip()
        for path, methods in paths.items()
        for method in methods
        if path.startswith("/v1/games/") and method != "get"
    }
    listed = {
        re.sub(r"/\d", "/{seat}", line).replace("chance", "{category}") for _, line, _ in TABLE
    }
    assert changing == listed


def test_a_token_must_be_whole_and_its_own(api):
    host, guest = api.online_game("Guest")
    promoted = "0_" + guest.token.partition("_")[2]
    wrong = [promoted, host.token[:-1], f"0{host.token}", host.created["invite"], "x" * 9000]
    for value in (*(f"Bearer {token}" for token in wrong), "Bearer", host.token, b"Bearer \xff"):
        response = host.post("roll", {"Authorization": value})
        rejected(response, *NO_TOKEN)
        assert response.headers["www-authenticate"] == "Bearer"
    assert host.do("roll", {"Authorization": f"bearer  {host.token}"})["version"] == 3


def test_an_ordinary_game_ignores_a_token(api):
    assert api.new_game().holding("left over").do("roll")["version"] == 1


def test_errors_come_in_the_promised_order(api):
    host, guest = api.online_game("Guest", start=False)
    stale = {"If-Match": '"99"'}
    rejected(api.post("/v1/games/missing/score"), 422, "invalid_request")
    rejected(api.post("/v1/games/missing/pass", headers=stale), 404, "not_found")
    guest.holding(None).rejects("pass", *NO_TOKEN, stale)
    guest.rejects("pass", 412, "version_mismatch", stale)
    guest.rejects("pass", 409, "not_available")
    guest.rejects("score", 409, "game_not_started", category=1)
    host.do("start")
    guest.rejects("score", *NOT_NOW, category=1)
    host.rejects("score", 409, "must_roll_first", category=1)
