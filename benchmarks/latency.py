"""How long a move takes while heavy requests are sent without pause."""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import combinations_with_replacement, count, product, repeat

import uvloop

from benchmarks.load import CLIENTS, connect, run_clients
from benchmarks.report import Result
from domain.tools.four_of_a_kind import MAX_TRIALS
from tests.support.processes import Server

SECONDS_A_PHASE = 4
ROUNDS = 3
_OPENING = {"dice": "12346", "rolls_left": 2}

Request = tuple[str, object]
Flood = Sequence[Iterator[Request]]
"""What each of some clients sends."""


def measure() -> Iterator[Result]:
    simulations = repeat(("/v1/simulations/four-of-a-kind", {"trials": MAX_TRIALS}))
    # Creating this game plays the first turn of eleven bots.
    bots = ("/v1/games", {"players": [*[{"bot": "perfect"}] * 11, "Human"]})
    solves = _solves()
    with Server(create_rate=0) as server:
        run_clients(server, lambda link: link.post(*bots), clients=1)  # Pays for the solve.
        result, statuses = uvloop.run(_compare(server, "simulations", [simulations] * CLIENTS))
        yield replace(result, at_most=5)
        yield Result("Simulations run meanwhile", statuses[201], at_least=1)
        yield Result("Simulations turned away as busy", statuses[503], at_least=1)
        flood = [solves, _forecasts(), _advice_to_win()]
        result, statuses = uvloop.run(_compare(server, "the coach's heavy work", flood))
        yield replace(result, at_most=5)
        yield Result("Solves, forecasts and advice given meanwhile", statuses[200], at_least=3)
        yield uvloop.run(_compare(server, "eleven bots", [repeat(bots)]))[0]
        yield uvloop.run(_solve_under_load(server, solves))


def _solves() -> Iterator[Request]:
    return (("/v1/advice", {"house_rules": {"upper_bonus": bonus}}) for bonus in count(36))


def _forecasts() -> Iterator[Request]:
    rolls = product(combinations_with_replacement(range(1, 7), 5), range(3))
    return (("/v1/forecast", {"dice": dice, "rolls_left": left}) for dice, left in rolls)


def _advice_to_win() -> Iterator[Request]:
    for chance, kind in product(range(5, 31), repeat=2):
        scores = {"ones": 3, "twos": 6, "threes": 9, "yahtzee": 0, "full_house": 25, "chance": 20}
        own, other = scores | {"three_of_a_kind": kind}, scores | {"four_of_a_kind": chance}
        yield "/v1/advice", {"scores": own, "opponents": [{"scores": other}]}


async def _solve_under_load(server: Server, solves: Iterator[Request]) -> Result:
    async def wall_seconds() -> float:
        async with connect(server) as link:
            began = time.perf_counter()
            await link.post(*next(solves))
            return time.perf_counter() - began

    quiet, loaded = [], []
    for _ in range(ROUNDS):
        quiet.append(await wall_seconds())
        # These cost the client far less than the server, which leaves the other core nearly free.
        async with _flooding(server, [repeat(("/v1/advice", _OPENING))] * CLIENTS, Counter()):
            loaded.append(await wall_seconds())
    alone, beside = statistics.median(quiet), statistics.median(loaded)
    name = "A solve's wall time on a saturated worker against quiet"
    note = f"{beside:.2f} against {alone:.2f} s"
    return Result(name, beside / alone, "times", at_most=3, note=note)


@asynccontextmanager
async def _flooding(server: Server, flood: Flood, statuses: Counter[int]) -> AsyncIterator[None]:
    stop = asyncio.Event()
    clients = asyncio.gather(*(_send(server, requests, stop, statuses) for requests in flood))
    try:
        yield
    finally:
        stop.set()
        await clients


async def _compare(server: Server, name: str, flood: Flood) -> tuple[Result, Counter[int]]:
    quiet, loaded = [], []
    statuses: Counter[int] = Counter()
    await _time_moves(server)
    for _ in range(ROUNDS):
        quiet += await _time_moves(server)
        async with _flooding(server, flood, statuses):
            loaded += await _time_moves(server)
    result = Result(
        f"A move's 99th percentile beside {name} against quiet",
        _p99(loaded) / _p99(quiet),
        "times",
        note=f"{_p99(loaded) * 1000:.2f} against {_p99(quiet) * 1000:.2f} ms",
    )
    return result, statuses


async def _time_moves(server: Server) -> list[float]:
    seconds = []
    ends_at = time.perf_counter() + SECONDS_A_PHASE
    async with connect(server) as link:
        while time.perf_counter() < ends_at:
            path = await link.new_game()
            for number in range(1, 14):
                bodies: tuple[object, ...] = (None, {"keep_faces": []}, {"category": number})
                for route, body in zip(("roll", "reroll", "score"), bodies, strict=True):
                    began = time.perf_counter()
                    link.write("POST", f"{path}/{route}", body)
                    status, _ = await link.read()
                    if status == 200:  # A forced joker can refuse the box.
                        seconds.append(time.perf_counter() - began)
    return seconds


async def _send(
    server: Server, requests: Iterator[Request], stop: asyncio.Event, statuses: Counter[int]
) -> None:
    async with connect(server) as link:
        while not stop.is_set():
            link.write("POST", *next(requests))
            statuses[(await link.read())[0]] += 1


def _p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[-1]
