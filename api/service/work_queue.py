"""Keeping heavy work from holding up other requests."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from api.errors import ServiceError

T = TypeVar("T")

MAX_WAIT_SECONDS = 3


class WorkQueue:
    """Runs jobs off the event loop, one at a time, and refuses a job that has waited too long."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def run(self, job: Callable[..., T], *arguments: object, may_refuse: bool = True) -> T:
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS if may_refuse else None):
                await self._lock.acquire()
        except TimeoutError:
            raise ServiceError(
                "busy", "The server is busy with other heavy work.", retry_after=3
            ) from None
        try:
            return await asyncio.to_thread(self._work, job, *arguments)
        finally:
            self._lock.release()

    def _work(self, job: Callable[..., T], *arguments: object) -> T:
        return job(*arguments)
