"""What a move costs the server, against a bare FastAPI echo."""

from collections.abc import Iterator
from functools import partial

from benchmarks.load import (
    echo_server,
    echoes,
    interleaved,
    microseconds_a_request,
    play_games,
)
from benchmarks.report import Result
from tests.support.processes import Redis, Server


def measure() -> Iterator[Result]:
    keyed_games = partial(play_games, keyed=True)
    with (
        echo_server() as echo,
        Server() as in_memory,
        Redis("--appendonly", "yes") as redis,
        Server(store_url=redis.url) as on_redis,
    ):
        cost = interleaved(
            {
                "echo": partial(microseconds_a_request, echo, echoes),
                "in memory": partial(microseconds_a_request, in_memory, play_games),
                "in memory, with keys": partial(microseconds_a_request, in_memory, keyed_games),
                "on Redis": partial(microseconds_a_request, on_redis, play_games),
                "on Redis, with keys": partial(microseconds_a_request, on_redis, keyed_games),
            }
        )
    echo_cost = cost.pop("echo")
    bars = {"in memory": 0.5, "on Redis": 0.25}
    for name, move_cost in cost.items():
        yield Result(
            f"Moves a CPU-second against echoes, {name}",
            echo_cost / move_cost,
            at_least=bars.get(name),
            note=f"{move_cost:.0f} against {echo_cost:.0f} us",
        )
