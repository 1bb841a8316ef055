"""`on_timeout`: the server acts on an overdue turn by itself."""

from datetime import datetime

import pytest

from api import create_app
from api.service import timeouts
from api.service.games import Games
from tests.support.client import Client
from tests.support.processes import wait_until
from tests.support.serving import serving

ADMIN = "a" * 32
BOT = {"name": "Bot", "bot": "casual"}


def seconds_late(move, game):
    deadline = datetime.fromisoformat(game["turn"]["deadline"])
    return (datetime.fromisoformat(move["at"]) - deadline).total_seconds()


def wait_for_end(seat):
    wait_until(lambda: seat.read()["status"] == "finished")
    return seat.read()


@pytest.mark.every_store
def test_an_overdue_turn_is_autoplayed_or_its_player_removed(serve, store_url):
    api = serve(store_url=store_url, admin_token=ADMIN)
    options = {"players": ["Ada", BOT], "turn_seconds": 1}
    waits, autoplays, removes = (
        api.online_game("Bo", on_timeout=action, start=False, **options)[0]
        for action in ("wait", "autoplay", "remove")
    )
    began = [seat.do("start") for seat in (waits, autoplays, removes)]
    logs = []
    for seat, game in zip((autoplays, removes), began[1:], strict=True):
        with seat.watch(after=game["version"]) as events:
            moves = next(event["moves"] for event in events if event["moves"])
        assert seconds_late(moves[0], game) >= 0
        logs.append(moves)
    played, removed = logs
    scores = [(move["seat"], move["auto"]) for move in played if move["action"] == "score"]
    assert scores[:2] == [(0, True), (1, False)]
    assert (removed[0]["action"], removed[0]["seat"], removed[0]["removed_by"]) == (
        "leave",
        0,
        None,
    )
    assert [move["seat"] for move in removed if move["action"] == "score"] == [1]
    assert waits.read() == began[0]
    for seat in (autoplays.holding(ADMIN), removes.holding(ADMIN)):
        assert seat.send("DELETE").is_success  # Other tests would see them end, on a shared Redis.


def test_a_move_in_time_gives_the_next_player_a_whole_turn(serve):
    host, _ = serve().online_game("Bo", on_timeout="remove", turn_seconds=1)
    next_turn = host.do("players/0/autoplay")
    wait_until(lambda: host.read()["version"] > next_turn["version"])
    removal = host.moves()[next_turn["version"]]
    assert (removal["action"], removal["seat"]) == ("leave", 1)
    assert seconds_late(removal, next_turn) >= 0


def test_the_clock_starts_again_in_a_rematch_and_after_an_undo(serve):
    app = create_app()
    api = serve(app)
    options = {"turn_seconds": 1, "on_timeout": "remove", "dice_source": "manual"}
    [first] = api.online_game(**options)
    first.do("finish")
    [undone] = api.online_game(**options)
    undone.do("finish")
    waiting = app.state.services.store.tasks._due_at[timeouts.QUEUE]
    wait_until(lambda: not waiting)
    undone.do("undo")
    rematch = type(first)(api, {**first.post("rematch").json(), "token": first.token})
    assert [wait_for_end(seat)["end_reason"] for seat in (undone, rematch)] == ["abandoned"] * 2


def test_a_game_that_nobody_plays_is_autoplayed_to_its_end(serve, receiver):
    api = serve(**receiver.settings)
    api.online_game("Bo", ruleset="one_roll", on_timeout="autoplay", turn_seconds=1)
    assert receiver.wait_for()[0].game["end_reason"] == "completed"


def test_a_turn_that_fell_due_while_the_server_was_down_gets_grace(tmp_path, monkeypatch):
    monkeypatch.setattr(timeouts, "_JUST_DUE_MS", 0)
    store_url = f"sqlite:///{tmp_path}/games.db"
    with serving(store_url=store_url) as url, Client(url) as api:
        [absent] = api.online_game(on_timeout="remove", turn_seconds=1)
        deadline = datetime.fromisoformat(absent.read()["turn"]["deadline"])
    wait_until(lambda: datetime.now(deadline.tzinfo) > deadline)
    restarted = datetime.now(deadline.tzinfo)
    with serving(store_url=store_url) as url, Client(url) as api:
        ended = datetime.fromisoformat(wait_for_end(absent.via(api))["finished_at"])
    assert (ended - restarted).total_seconds() >= 0.999


def test_games_that_cannot_be_timed_out_neither_spin_nor_block_others(serve, monkeypatch, caplog):
    app = create_app()
    api = serve(app)

    async def bug(*_):
        raise ZeroDivisionError

    monkeypatch.setattr(Games, "autoplay", bug)
    [damaged], _, [sound] = (
        api.online_game(on_timeout=action, turn_seconds=1)
        for action in ("remove", "autoplay", "remove")
    )
    app.state.services.store._games[damaged.id].record = b"{"
    wait_for_end(sound)
    [later] = api.online_game(on_timeout="remove", turn_seconds=1)
    wait_for_end(later)
    assert caplog.messages == [
        "A stored record is damaged.",
        "A task of the timeouts queue failed, and will be retried.",
    ]
