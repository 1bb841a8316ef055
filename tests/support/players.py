"""Players who keep playing whole games while a test breaks the servers or the store."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

import httpx

from tests.support.client import new_key
from tests.support.processes import wait_until

PLAYERS = 6
MAX_GAMES_EACH = 100


class Player:
    """Sends each request with one idempotency key, to either server, until it gets a response."""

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
            path, responses = f"/v1/games/{game['id']}", []
            self.games.append((path, responses))
            assert game["version"] == 0
            while turn := game["turn"]:
                # A reroll sent twice would be legal twice, so only the key can stop it.
                action, body = {3: ("roll", None), 2: ("reroll", {"keep_faces": []})}.get(
                    turn["rolls_left"]
                ) or ("score", {"category": turn["options"][0]["category"]})
                game = self.send("POST", f"{path}/{action}", body)
                responses.append((action, game))
            game = self.send("POST", f"{path}/rematch")


class Players:
    def __init__(self, clients):
        self.each = [Player(clients, seed) for seed in range(PLAYERS)]

    @contextmanager
    def playing(self):
        """Leaving waits for each player to finish the present game."""
        enough = threading.Event()
        with ThreadPoolExecutor(PLAYERS) as pool:
            self._playing = [pool.submit(player.play_until, enough) for player in self.each]
            try:
                yield
            finally:
                enough.set()
        for outcome in self._playing:
            outcome.result()

    def wait_for_moves(self, more=100):
        target = self._moves_made() + more
        wait_until(lambda: self._moves_made() > target or any(p.done() for p in self._playing))

    def check_every_move_was_kept_once(self):
        for player in self.each:
            assert player.games
            for path, responses in player.games:
                _check_log(player.send("GET", f"{path}/moves")["moves"], responses)
                assert player.send("GET", path)["players"] == responses[-1][1]["players"]

    def _moves_made(self):
        return sum(len(responses) for player in self.each for _, responses in player.games)


def _check_log(moves, responses):
    assert [move["action"] for move in moves] == ["roll", "reroll", "score"] * 13 + ["rematch"]
    for number, move, (action, game) in zip(count(1), moves, responses):
        assert (move["number"], game["version"], move["action"]) == (number, number, action)
        if action == "score":
            assert game["players"][0]["scores"][move["category"]] == move["points"]
        else:
            assert game["turn"]["dice"] == move["dice"]
