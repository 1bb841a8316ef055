"""2,000 open event streams on one process: their memory, and how fast a move reaches watchers."""

import resource
import statistics
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from typing import NamedTuple

import uvloop

from benchmarks.load import Link, connect, resident_kb
from benchmarks.report import Result
from tests.support.processes import Server

STREAMS = 2000
WATCHERS = 10
FULL_AUDIENCE = 200
TIMED_ROUNDS = 200


class Watched(NamedTuple):
    player: Link
    path: str
    watchers: list[Link]


def measure() -> Iterator[Result]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * STREAMS), most_files))
    with Server() as calm, Server() as crowded:
        yield from uvloop.run(_measure(calm, crowded))


async def _measure(calm: Server, crowded: Server) -> list[Result]:
    async with AsyncExitStack() as links:
        among_few = await _watched(links, calm, WATCHERS)
        among_many = await _watched(links, crowded, WATCHERS)
        before = resident_kb(crowded)
        packed = await _watched(links, crowded, FULL_AUDIENCE)
        for _ in range((STREAMS - FULL_AUDIENCE) // WATCHERS - 1):
            await _watched(links, crowded, WATCHERS, among_many.player)
        size = (resident_kb(crowded) - before) / (STREAMS - WATCHERS)
        samples = [
            [await _milliseconds_to_all(game, route) for game in (among_few, among_many, packed)]
            for route in ("roll", "pass") * TIMED_ROUNDS
        ]
        began = time.perf_counter()
        crowded.child.terminate()
        crowded.child.wait()
        stopping = time.perf_counter() - began
    few, many, full = map(statistics.median, zip(*samples, strict=True))
    return [
        Result("Memory a stream, with 2,000 open", size, "KB", at_most=80),
        Result(
            "A move to its 10 watchers, with 2,000 streams open against 10",
            many / few,
            "times",
            note=f"{many:.2f} against {few:.2f} ms",
        ),
        Result("A move to 200 watchers against to 10", full / few, "times", note=f"{full:.2f} ms"),
        Result("Stopping on SIGTERM with 2,000 streams open", stopping, "s", at_most=2),
    ]


async def _watched(
    links: AsyncExitStack, server: Server, count: int, player: Link | None = None
) -> Watched:
    player = player or await links.enter_async_context(connect(server))
    path = await player.new_game({"ruleset": "simple"})
    watchers = [await links.enter_async_context(connect(server)) for _ in range(count)]
    for watcher in watchers:
        watcher.write("GET", f"{path}/events")
        await _next_event(watcher)
    return Watched(player, path, watchers)


async def _milliseconds_to_all(game: Watched, route: str) -> float:
    began = time.perf_counter()
    await game.player.post(f"{game.path}/{route}")
    for watcher in game.watchers:
        await _next_event(watcher)
    return (time.perf_counter() - began) * 1000


async def _next_event(watcher: Link) -> None:
    await watcher.reader.readuntil(b"}\n\n")
