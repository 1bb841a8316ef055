"""Keeping heavy work from holding up other requests."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from api.errors import ServiceError
from api.service.worker_process import WorkerProcess

T = TypeVar("T")

MAX_WAIT_SECONDS = 3


class WorkQueue:
    """Runs jobs in a worker process, one at a time. A job that waits too long gets a 503."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._worker = WorkerProcess()

    @asynccontextmanager
    async def slot(self, *, may_time_out: bool = True) -> AsyncIterator[None]:
        """Waits for the worker. Load large inputs inside this block, so that waiters hold none."""
        try:
            async with asyncio.timeout(MAX_WAIT_SECONDS if may_time_out else None):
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
        """Runs a job. The caller must hold the `slot`."""
        return await asyncio.to_thread(self._worker.call, job, *arguments)

    async def run(self, job: Callable[..., T], *arguments: object, may_time_out: bool = True) -> T:
        async with self.slot(may_time_out=may_time_out):
            return await self.call(job, *arguments)

    def close(self) -> None:
        self._worker.stop()
