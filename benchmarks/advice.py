"""What an advice request costs the server, against a bare FastAPI echo."""

from collections.abc import Iterator
from functools import partial
from itertools import count

from benchmarks.load import (
    CLIENTS,
    ROUNDS,
    Link,
    echo_server,
    echoes,
    interleaved,
    microseconds_a_request,
)
from benchmarks.report import Result
from domain import Table
from tests.support.processes import Server

REQUESTS_A_CLIENT = 50


def measure() -> Iterator[Result]:
    positions = _positions()
    bodies = [next(positions) for _ in range((ROUNDS + 1) * CLIENTS * REQUESTS_A_CLIENT)]

    async def ask(link: Link) -> None:
        for _ in range(REQUESTS_A_CLIENT):
            await link.post("/v1/advice", bodies.pop())

    with echo_server() as echo, Server() as server:
        cost = interleaved(
            {
                "echo": partial(microseconds_a_request, echo, echoes),
                "advice": partial(microseconds_a_request, server, ask),
            }
        )
    yield Result(
        "An advice request against an echo",
        cost["advice"] / cost["echo"],
        "times",
        at_most=5,
        note=f"{cost['advice']:.0f} against {cost['echo']:.0f} us",
    )


def _positions() -> Iterator[dict[str, object]]:
    """The first roll of each turn of real games. It has the most choices, and never repeats."""
    for seed in count():
        table = Table(seed=seed)
        scores: dict[str, int] = {}
        while not table.finished:
            table.roll()
            yield {"scores": dict(scores), "dice": table.dice, "rolls_left": table.rolls_left}
            best = max(table.options, key=lambda option: option.points)
            scores[best.category] = best.points
            table.score(best.category)
