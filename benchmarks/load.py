"""Sending load to a server on loopback, and reading what it cost that server. Needs Linux."""

import asyncio
import json
import statistics
import sys
import time
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import uvloop

from tests.support.children import children
from tests.support.processes import Process

CLIENTS = 16
ROUNDS = 7


class Link:
    """One keep-alive connection. A full client library would cost more than the server does."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader = reader
        self._writer = writer
        self.requests = 0

    def write(self, method: str, path: str, body: object = None, *, keyed: bool = False) -> None:
        content = b"" if body is None else json.dumps(body).encode()
        key = f"Idempotency-Key: {uuid.uuid4()}\r\n" if keyed else ""
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
            f"{key}Content-Length: {len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        self.requests += 1

    async def read(self) -> tuple[int, bytes]:
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = head.partition(b"content-length: ")[2].partition(b"\r")[0]
        return int(head[9:12]), await self.reader.readexactly(int(length or 0))

    async def post(self, path: str, body: object = None, *, keyed: bool = False) -> Any:
        return await self.send("POST", path, body, keyed=keyed)

    async def send(
        self, method: str, path: str, body: object = None, *, keyed: bool = False
    ) -> Any:
        self.write(method, path, body, keyed=keyed)
        status, content = await self.read()
        if status >= 300:
            raise RuntimeError(f"{path} responded {status}: {content!r}")
        return json.loads(content)

    async def new_game(self, body: object = None, *, keyed: bool = False) -> str:
        """The new game's path."""
        return f"/v1/games/{(await self.post('/v1/games', body, keyed=keyed))['id']}"


Work = Callable[[Link], Awaitable[object]]


@asynccontextmanager
async def connect(server: Process) -> AsyncIterator[Link]:
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port, limit=2**22)
    try:
        yield Link(reader, writer)
    finally:
        writer.close()


def echo_server() -> Process:
    root = str(Path(__file__).parents[1])
    uvicorn = [sys.executable, "-m", "uvicorn", "--no-access-log", "--app-dir", root]
    return Process([*uvicorn, "benchmarks.echo:app"], {})


async def echoes(link: Link) -> None:
    for _ in range(200):
        await link.post("/echo", {"category": "chance"})


async def _play_turn(link: Link, path: str, *, keyed: bool = False) -> None:
    """Three rolls, keeping the most frequent face, and then the box that pays most."""
    turn = (await link.post(f"{path}/roll", keyed=keyed))["turn"]
    while turn["rolls_left"]:
        dice = turn["dice"]
        keep = [face for face in dice if face == max(dice, key=dice.count)][:4]
        turn = (await link.post(f"{path}/reroll", {"keep_faces": keep}, keyed=keyed))["turn"]
    best = max(turn["options"], key=lambda option: option["points"])
    await link.post(f"{path}/score", {"category": best["category"]}, keyed=keyed)


async def play_games(link: Link, count: int = 3, *, keyed: bool = False) -> None:
    """Solo official games, each with all its 52 moves."""
    for _ in range(count):
        path = await link.new_game(keyed=keyed)
        for _ in range(13):
            await _play_turn(link, path, keyed=keyed)


def run_clients(server: Process, work: Work, clients: int = CLIENTS) -> int:
    """Each client does the work once. Returns the number of requests sent."""

    async def client() -> int:
        async with connect(server) as link:
            await work(link)
            return link.requests

    async def all_clients() -> int:
        return sum(await asyncio.gather(*(client() for _ in range(clients))))

    return uvloop.run(all_clients())


def cpu_seconds(server: Process) -> float:
    """With that of its worker processes."""
    # The kernel's CPU-time clock of another process, which is exact where /proc counts in ticks.
    return sum(time.clock_gettime((~pid << 3) | 2) for pid in (server.child.pid, *children(server)))


def resident_kb(server: Process) -> int:
    status = Path(f"/proc/{server.child.pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0])


def microseconds_a_request(server: Process, work: Work, clients: int = CLIENTS) -> float:
    before = cpu_seconds(server)
    requests = run_clients(server, work, clients)
    return (cpu_seconds(server) - before) / requests * 1e6


def interleaved(
    trials: Mapping[str, Callable[[], float]], rounds: int = ROUNDS
) -> dict[str, float]:
    """The median of each, run in turn so that all meet the same noise. The first round warms up."""
    samples = [{name: trial() for name, trial in trials.items()} for _ in range(rounds + 1)][1:]
    return {name: statistics.median(sample[name] for sample in samples) for name in trials}


def cpu_seconds_of(work: Callable[[], object]) -> float:
    """In this process, on all of its threads."""
    start = time.process_time()
    work()
    return time.process_time() - start
