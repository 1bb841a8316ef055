"""The solver's tables for a rule set. Requests that miss the cache together share one solve."""

import asyncio
import math
import pickle
import tempfile
import time
import weakref
from contextlib import nullcontext, suppress

from cachetools import LRUCache

from api.service import jobs
from api.service.rate_limit import RateLimit
from api.service.scheduler import CHEAP, Scheduler, Ticket, kind_of
from domain.coach.solver import Solution, cached_solution, remember, solve_cost
from domain.rules.ruleset import Ruleset

_MAX_SAVED_FOR_BOTS = 32  # Each holds one of the open files that connections leave free.


class Solutions:
    def __init__(self, rate_limit: RateLimit, scheduler: Scheduler) -> None:
        self._rate_limit = rate_limit
        self._scheduler = scheduler
        self._locks = weakref.WeakValueDictionary[object, asyncio.Lock]()
        self._saved = LRUCache[Ruleset, _SavedSolution](_MAX_SAVED_FOR_BOTS)

    async def of(self, rules: Ruleset, client: str, *, for_bot: bool = False) -> Solution:
        """Only a question about house rules can be rejected, as busy or by the rate limit.

        There are few named rule sets, and a bot's game was counted when it was created.
        """
        key = rules.essentials
        solved = cached_solution(rules) or await self._load_or_solve(rules, client, for_bot)
        if for_bot and rules.has_house_rules and not self._saved.get(key):
            with suppress(OSError):  # With no room on disk, an evicted table is solved again.
                self._saved[key] = await asyncio.to_thread(_SavedSolution, solved)
        return solved

    async def _load_or_solve(self, rules: Ruleset, client: str, for_bot: bool) -> Solution:
        may_reject = rules.has_house_rules and not for_bot
        deadline = time.monotonic() + (self._scheduler.max_wait_seconds if may_reject else math.inf)
        key, kind = rules.essentials, kind_of(rules)
        async with self._locks.setdefault((key, kind), asyncio.Lock()):
            if solved := cached_solution(rules):
                return solved
            if rules.has_house_rules and (saved := self._saved.get(key)):
                return remember(await asyncio.to_thread(saved.load))
            # Even the smallest card takes too long to set up to count as cheap.
            ticket = Ticket(kind, client, CHEAP + solve_cost(rules), deadline - time.monotonic())
            with self._rate_limit.charge(client) if may_reject else nullcontext():
                return remember(await self._scheduler.run(ticket, jobs.solved, rules))


class _SavedSolution:
    """A copy on disk, so that games whose tables do not all fit in memory are not solved each turn.

    The file has no name, so it vanishes with this object, or if the server is killed.
    """

    def __init__(self, solved: Solution) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        pickle.dump(solved, self._file, pickle.HIGHEST_PROTOCOL)
        self._file.flush()

    def load(self) -> Solution:
        self._file.seek(0)
        solved: Solution = pickle.load(self._file)
        return solved
