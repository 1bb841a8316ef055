"""Whole games across two servers while everything that can fail does."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import httpx

from tests.support.client import Client, new_key
from tests.support.processes import Server, wait_until
from tests.support.proxy import LossyProxy

PLAYERS = 6
MAX_GAMES_EACH = 100


class Player:
    """Sends each request under one key, to either server, until it is answered."""

    def __init__(self, clients, seed):
        self._clients = clients
        self._random = random.Random(seed)
        self.retries = 0
        self.games = []

    def send(self, method, path, body=None):
        key = new_key()
        for _ in range(1500):
            try:
                client = self._random.choice(self._clients)
                response = client.request(method, path, json=body, headers=key)
                if response.status_code != 503:
                    assert response.is_success, response.text
                    return response.json()
            except httpx.TransportError:
                pass
            self.retries += 1
            time.sleep(0.02)
        raise TimeoutError(path)

    def play_until(self, enough):
        game = self.send("POST", "/v1/games")
        while not enough.is_set() and len(self.games) < MAX_GAMES_EACH:
            path, answers = f"/v1/games/{game['id']}", []
            self.games.append((path, answers))
            assert game["version"] == 0
            while turn := game["turn"]:
                # A reroll sent twice would be legal twice, so only the key can stop it.
                action, body = {3: ("roll", None), 2: ("reroll", {"keep_faces": []})}.get(
                    turn["rolls_left"]
                ) or ("score", {"category": turn["options"][0]["category"]})
                game = self.send("POST", f"{path}/{action}", body)
                answers.append((action, game))
            game = self.send("POST", f"{path}/rematch")


def test_no_acknowledged_move_is_lost_and_none_is_made_twice(own_redis):
    with ExitStack() as stack:
        proxy = stack.enter_context(LossyProxy(own_redis))
        servers = [stack.enter_context(Server(store_url=proxy.redis_url)) for _ in range(2)]
        clients = [stack.enter_context(Client(server.url)) for server in servers]
        players = [Player(clients, seed) for seed in range(PLAYERS)]
        losses = random.Random(0)
        proxy.lose = lambda request: b"EVAL" in request and losses.random() < 0.15

        def moves_made():
            return sum(len(answers) for player in players for _, answers in player.games)

        def wait_for_moves():
            target = moves_made() + 100
            wait_until(lambda: moves_made() > target or any(game.done() for game in playing))

        enough = threading.Event()
        with ThreadPoolExecutor(PLAYERS) as pool:
            playing = [pool.submit(player.play_until, enough) for player in players]
            try:
                for victim in [servers[0], own_redis, servers[1], own_redis]:
                    wait_for_moves()
                    victim.kill()
                    victim.start()
                wait_for_moves()
            finally:
                enough.set()
        for outcome in playing:
            outcome.result()
        assert proxy.lost > 30
        assert all(player.retries for player in players)
        for player in players:
            for path, answers in player.games:
                check_log(player.send("GET", f"{path}/moves")["moves"], answers)
                assert player.send("GET", path)["players"] == answers[-1][1]["players"]
        assert not any("Traceback" in server.log for server in servers)


def check_log(moves, answers):
    assert [move["action"] for move in moves] == ["roll", "reroll", "score"] * 13 + ["rematch"]
    for number, move, (action, game) in zip(count(1), moves, answers):
        assert (move["number"], game["version"], move["action"]) == (number, number, action)
        if action == "score":
            assert game["players"][0]["scores"][move["category"]] == move["points"]
        else:
            assert game["turn"]["dice"] == move["dice"]
