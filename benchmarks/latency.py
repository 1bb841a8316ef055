"""How long a move takes while heavy requests are sent without pause."""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import uvloop

from benchmarks.load import CLIENTS, connect, run_clients
from benchmarks.report import Result
from domain.tools.four_of_a_kind import MAX_TRIALS
from tests.support.processes import Server

SECONDS_A_PHASE = 4
ROUNDS = 3

Request = tuple[str, object]


def measure() -> Iterator[Result]:
    simulation = ("/v1/simulations/four-of-a-kind", {"trials": MAX_TRIALS})
    # Creating this game plays the first turn of eleven bots.
    bots = ("/v1/games", {"players": [*[{"bot": "perfect"}] * 11, "Human"]})
    with Server(create_rate=0) as server:
        run_clients(server, lambda link: link.post(*bots), clients=1)  # Pays for the solve.
        result, statuses = uvloop.run(_compare(server, "simulations", simulation, CLIENTS))
        yield replace(result, at_most=5)
        yield Result("Simulations run meanwhile", statuses[201], at_least=1)
        yield Result("Simulations turned away as busy", statuses[503], at_least=1)
        yield uvloop.run(_compare(server, "eleven bots", bots, clients=1))[0]


async def _compare(
    server: Server, name: str, heavy: Request, clients: int
) -> tuple[Result, Counter[int]]:
    quiet, loaded = [], []
    statuses: Counter[int] = Counter()
    await _time_moves(server)
    for _ in range(ROUNDS):
        quiet += await _time_moves(server)
        stop = asyncio.Event()
        flood = asyncio.gather(*(_repeat(server, heavy, stop, statuses) for _ in range(clients)))
        loaded += await _time_moves(server)
        stop.set()
        await flood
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


async def _repeat(
    server: Server, request: Request, stop: asyncio.Event, statuses: Counter[int]
) -> None:
    async with connect(server) as link:
        while not stop.is_set():
            link.write("POST", *request)
            statuses[(await link.read())[0]] += 1


def _p99(seconds: list[float]) -> float:
    return statistics.quantiles(seconds, n=100)[-1]
