"""Keeping heavy work from holding up other requests."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from api.errors import ServiceError
from api.service.helper_process import HelperProcess

T = TypeVar("T")

MAX_WAIT_SECONDS = 3


class WorkQueue:
    """Runs jobs in a helper process, one at a time, and refuses one that has waited too long."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._helper = HelperProcess()

    @asynccontextmanager
    async def turn(self, *, may_refuse: bool = True) -> AsyncIterator[None]:
        """Fetch a job's large inputs only inside this, so that waiting costs no memory."""
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS if may_refuse else None):
                await self._lock.acquire()
        except TimeoutError:
            raise ServiceError(
                "busy", "The server is busy with other heavy work.", retry_after=3
            ) from None
        try:
            yield
        finally:
            self._lock.release()

    async def call(self, job: Callable[..., T], *arguments: object) -> T:
        """During a `turn`."""
        return await asyncio.to_thread(self._helper.call, job, *arguments)

    async def run(self, job: Callable[..., T], *arguments: object, may_refuse: bool = True) -> T:
        async with self.turn(may_refuse=may_refuse):
            return await self.call(job, *arguments)

    def close(self) -> None:
        self._helper.stop()
