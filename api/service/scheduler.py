"""Deciding where and when heavy work runs, so that it holds up as little as possible.

- A job runs in the worker process for its kind of work.
- There it waits only for jobs of about its own cost. Cheaper and more expensive jobs have other
  queues, which run beside it in other threads, and share the worker's caches.
- In each queue, clients take turns.

Costs are in solves of `official`, which take about one CPU-second each.
"""

import asyncio
import math
from bisect import bisect_left
from collections.abc import AsyncIterator, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Literal, NamedTuple, TypeVar, get_args
from weakref import WeakValueDictionary

from api.errors import ServiceError
from api.service.worker_process import MAX_JOBS_AT_ONCE, WorkerProcess
from domain.rules.ruleset import Ruleset

T = TypeVar("T")

# Simulations and replays are "other" work. They are plain Python, and would take the GIL from the
# coach, whose NumPy calls keep giving it up.
Kind = Literal["named_rules", "house_rules", "other"]

CHEAP = 0.02
_MAX_COST_BY_QUEUE = (CHEAP, 0.3, 3, math.inf)
assert len(_MAX_COST_BY_QUEUE) <= MAX_JOBS_AT_ONCE


class Ticket(NamedTuple):
    """What the scheduler needs to know about a job."""

    kind: Kind
    client: str
    cost: float = 0
    max_wait: float | None = None
    """Seconds in the queue before a 503, if not the usual number. Cheap jobs never get one."""


def kind_of(rules: Ruleset) -> Kind:
    return "house_rules" if rules.has_house_rules else "named_rules"


class Scheduler:
    max_wait_seconds = 3.0

    def __init__(self) -> None:
        self._workers = {kind: WorkerProcess() for kind in get_args(Kind)}
        self._threads = ThreadPoolExecutor(len(self._workers) * MAX_JOBS_AT_ONCE)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def run(self, ticket: Ticket, job: Callable[..., T], *arguments: object) -> T:
        async with self.slot(ticket):
            return await self.call(ticket, job, *arguments)

    @asynccontextmanager
    async def slot(self, ticket: Ticket) -> AsyncIterator[None]:
        """Waits in the queue. Load large inputs inside this block, so that waiters hold none."""
        queue = ticket.kind, bisect_left(_MAX_COST_BY_QUEUE, ticket.cost)
        max_wait = self.max_wait_seconds if ticket.max_wait is None else ticket.max_wait
        if ticket.cost <= CHEAP:
            max_wait = math.inf
        elif max_wait <= 0:
            raise _busy()
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(max_wait):
                    # The first lock lets only one job of each client into the queue at a time.
                    for name in ((queue, ticket.client), queue):
                        await held.enter_async_context(self._locks.setdefault(name, asyncio.Lock()))
            except TimeoutError:
                raise _busy() from None
            yield

    async def call(self, ticket: Ticket, job: Callable[..., T], *arguments: object) -> T:
        """Runs a job. The caller must hold the ticket's `slot`."""
        call = self._threads.submit(self._workers[ticket.kind].call, job, *arguments)
        return await asyncio.wrap_future(call)

    def close(self) -> None:
        for worker in self._workers.values():
            worker.stop()


def _busy() -> ServiceError:
    return ServiceError("busy", "The server is busy with other heavy work.", retry_after=3)
