"""Games with `on_timeout`: what 10,000 waiting deadlines cost, and how late a timeout is."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import datetime
from tempfile import TemporaryDirectory

from benchmarks.load import CLIENTS, Link, cpu_seconds, run_clients
from benchmarks.report import Result
from tests.support.cluster import Cluster
from tests.support.processes import Redis, Server, free_port

WAITING = 10_000
OVERDUE = 320
IDLE_SECONDS = 10
_SECRET = "whsec_" + "A" * 32


def measure() -> Iterator[Result]:
    with ExitStack() as cleanup:
        stores = {
            "memory": "memory://",
            "SQLite": f"sqlite:///{cleanup.enter_context(TemporaryDirectory())}/games.db",
            "Redis": cleanup.enter_context(Redis()).url,
            "a cluster": cleanup.enter_context(Cluster(replicas=0)).url,
        }
        for name, url in stores.items():
            yield from _measure(name, url)


def _measure(name: str, store_url: str) -> Iterator[Result]:
    lateness: list[float] = []

    async def start_waiting_games(link: Link) -> None:
        for _ in range(WAITING // CLIENTS):
            await link.new_game(_game(turn_seconds=86_400))

    async def let_turns_time_out(link: Link) -> None:
        body = _game(turn_seconds=1)
        games = [await link.post("/v1/games", body) for _ in range(OVERDUE // CLIENTS)]
        await asyncio.sleep(4)
        for game in games:
            ended = (await link.send("GET", f"/v1/games/{game['id']}"))["finished_at"]
            assert ended, "A timeout is over 3 seconds late."
            late = datetime.fromisoformat(ended) - datetime.fromisoformat(game["turn"]["deadline"])
            lateness.append(late.total_seconds())

    # Webhooks are on, so that their queue is polled too. Nothing listens at their address.
    webhooks = {"webhook_url": f"http://127.0.0.1:{free_port()}", "webhook_secret": _SECRET}
    with Server(store_url=store_url, create_rate=0, **webhooks) as server:
        run_clients(server, start_waiting_games)
        before = cpu_seconds(server)
        time.sleep(IDLE_SECONDS)
        idle = 100 * (cpu_seconds(server) - before) / IDLE_SECONDS
        run_clients(server, let_turns_time_out)
    yield Result(f"Idle with {WAITING:,} deadlines, on {name}", idle, "% of a core", at_most=2)
    yield Result(f"The latest of {OVERDUE} timeouts, on {name}", max(lateness), "s", at_most=2)


def _game(turn_seconds: int) -> object:
    """Its seats are full, so it starts at once. Its first timeout ends it."""
    lobby = {"online": True, "seats": 2, "players": ["Ada", {"name": "Bot", "bot": "casual"}]}
    return {**lobby, "on_timeout": "remove", "turn_seconds": turn_seconds}
