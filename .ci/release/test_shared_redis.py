"""During a rolling upgrade, the latest release and today's code serve games from one database."""

from itertools import cycle

import pytest
from comparing import Comparison
from stored_games import GAMES, play_to_the_end

from tests.support.client import Client, new_key, ok, rejected


class TakingTurns(Client):
    """Sends changes to each server in turn. The other must replay the change, and read the same."""

    def __init__(self, release, today):
        super().__init__(release.base_url)
        self._release, self._today = release, today
        self._orders = cycle([(release, today), (today, release)])

    def start_with_todays(self):
        next(self._orders)

    def request(self, method, url, *, headers=None, json=None, **_defaults):
        servers, headers = (self._release, self._today), dict(headers or {})
        if method != "GET":
            servers, headers = next(self._orders), headers | new_key()
        responses = {s: s.request(method, url, headers=headers, json=json) for s in servers}
        old, new = responses[self._release], responses[self._today]
        assert old.is_success, old.text
        assert list(Comparison(exact=True).differences(old.json(), ok(new, old.status_code))) == []
        return old


@pytest.fixture
def servers(release_on_todays_database, today_url):
    with Client(release_on_todays_database) as release, Client(today_url) as today:
        yield release, today


@pytest.mark.parametrize("creator", ["release", "today"])
@pytest.mark.parametrize("name", ["secret_seed", "manual_with_undo", "lobby", "house_rules"])
def test_they_play_one_game_in_turns(servers, name, creator):
    with TakingTurns(*servers) as api:
        if creator == "today":
            api.start_with_todays()
        seats = GAMES[name](api)
        play_to_the_end(seats)
        assert len(seats[0].moves()) == seats[0].read()["version"]


def test_each_streams_the_moves_that_the_other_takes(servers):
    for watched, played in (servers, reversed(servers)):
        game = played.new_game()
        with game.via(watched).watch() as events:
            next(events)
            rolled = game.do("roll")
            assert next(events)["game"]["turn"]["dice"] == rolled["turn"]["dice"]


def test_the_release_leaves_a_game_of_format_3_alone(servers):
    release, today = servers
    game = today.new_game(ruleset="maxi_yatzy")
    before = game.do("roll")
    for method, route in [("GET", ""), ("POST", "finish"), ("DELETE", "")]:
        problem = rejected(game.via(release).send(method, route), 503, "store_unavailable")
        assert "format version 3" in problem["detail"]
    assert game.read() == before
