"""The simulation against a plain loop, and how the digit sort scales."""

import random
import time
import tracemalloc
from collections.abc import Iterator
from functools import partial

from benchmarks.load import Link, interleaved, microseconds_a_request
from benchmarks.report import Result
from domain.tools.four_of_a_kind import MAX_TRIALS, simulate
from tests.support.processes import Server


def measure() -> Iterator[Result]:
    with Server() as server:
        cost = interleaved({"plain": _plain_loop, "ours": partial(_simulation, server)}, rounds=5)
        yield Result(
            "Four-of-a-kind throws against a plain Python loop",
            cost["plain"] / cost["ours"],
            "times",
            at_least=500,
            note=f"{cost['ours']:.1f} against {cost['plain']:.0f} ns a throw",
        )
        simulate("imports numpy.random", 1)
        small, large = _peak_kb(MAX_TRIALS // 100), _peak_kb(MAX_TRIALS)
        yield Result(
            "Peak memory of 1,000,000 trials against 10,000",
            large / small,
            "times",
            at_most=1.2,
            note=f"{large:.0f} KB",
        )
        cost = interleaved(
            {
                "small": partial(microseconds_a_request, server, partial(_sort, _digits(25_000))),
                "large": partial(microseconds_a_request, server, partial(_sort, _digits(250_000))),
            }
        )
        yield Result(
            "Sorting 250,000 digits against 25,000",
            cost["large"] / cost["small"],
            "times",
            at_most=12,
            note=f"{cost['large'] / 1000:.1f} ms",
        )


def _plain_loop(trials: int = 300) -> float:
    """Nanoseconds a throw."""
    began = time.process_time()
    kinds = dict.fromkeys((1, 2, 3, 4), 0)
    while kinds[4] < trials:
        dice = [random.randint(1, 6) for _ in range(4)]
        kinds[max(map(dice.count, dice))] += 1
    return (time.process_time() - began) / sum(kinds.values()) * 1e9


def _simulation(server: Server) -> float:
    """Nanoseconds a throw."""
    throws = []

    async def run(link: Link) -> None:
        result = await link.post("/v1/simulations/four-of-a-kind", {"trials": MAX_TRIALS})
        throws.append(result["total_rolls"])

    return microseconds_a_request(server, run, clients=1) * 1000 / int(throws[0])


def _peak_kb(trials: int) -> float:
    tracemalloc.start()
    simulate("benchmark", trials)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1024


def _digits(count: int) -> str:
    return " ".join(random.Random(count).choices("0123456789", k=count))


async def _sort(digits: str, link: Link) -> None:
    await link.post("/v1/digits/sort", {"digits": digits})
