"""Keeping one client, or one kind of work, from crowding out the rest."""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from api.errors import ServiceError

T = TypeVar("T")

WINDOW_SECONDS = 60
MAX_WAIT_SECONDS = 3


@dataclass(slots=True)
class _Window:
    ends_at: float
    used: int = 0


class CreationRate:
    """So many creations in the minute that begins with a client's first."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_minute = per_minute
        self._clock = clock
        self._windows: OrderedDict[str, _Window] = OrderedDict()  # The first ends first.

    @contextmanager
    def charge(self, client: str) -> Iterator[None]:
        """Count one creation, and give it back if the creation is refused."""
        now = self._clock()
        windows = self._windows
        while windows and next(iter(windows.values())).ends_at <= now:
            windows.popitem(last=False)
        window = windows.setdefault(client, _Window(now + WINDOW_SECONDS))
        if 0 < self._per_minute <= window.used:
            raise ServiceError(
                "rate_limited",
                f"One address may start {self._per_minute} games and simulations a minute.",
                retry_after=math.ceil(window.ends_at - now),
            )
        window.used += 1
        try:
            yield
        except ServiceError:
            window.used -= 1
            raise


class Lane:
    """Runs heavy work off the event loop, one job at a time, and turns away a long queue."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, job: Callable[[], T]) -> T:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS):
                await self._lock.acquire()
        except TimeoutError:
            raise ServiceError(
                "busy", "The server is busy with other heavy work.", retry_after=3
            ) from None
        try:
            return await asyncio.to_thread(job)
        finally:
            self._lock.release()
