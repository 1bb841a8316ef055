"""What a finished solo official game of 52 moves costs to keep."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import redis

from benchmarks.load import CLIENTS, play_games, resident_kb, run_clients
from benchmarks.report import Result
from tests.support.processes import Redis, Server

# Resident memory grows in steps of megabytes, so it takes thousands of games to see a slope.
GAMES_A_CLIENT = 256


def measure() -> Iterator[Result]:
    for keyed, keys, bar in ((False, "", 10), (True, ", with keys", 16)):
        with Server(create_rate=0) as server:
            # Past the caches that fill once, so that what remains grows with the games.
            run_clients(server, partial(play_games, count=GAMES_A_CLIENT // 4, keyed=keyed))
            size = _growth_a_game(server, partial(resident_kb, server), GAMES_A_CLIENT, keyed)
        yield Result(f"A finished game in memory{keys}", size, "KB", at_most=bar)
        with Redis() as store, Server(store_url=store.url) as server:
            run_clients(server, partial(play_games, count=1, keyed=keyed))
            size = _growth_a_game(server, partial(_used_kb, store), GAMES_A_CLIENT // 16, keyed)
        yield Result(f"A finished game on Redis{keys}", size, "KB", at_most=bar)


def _growth_a_game(server: Server, used_kb: Callable[[], float], count: int, keyed: bool) -> float:
    before = used_kb()
    run_clients(server, partial(play_games, count=count, keyed=keyed))
    return (used_kb() - before) / (count * CLIENTS)


def _used_kb(store: Redis) -> float:
    with redis.Redis.from_url(store.url) as client:
        info: Any = client.info("memory")
    return float(info["used_memory"] - info["mem_clients_normal"]) / 1024
