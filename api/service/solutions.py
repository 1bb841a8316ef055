"""The solver's tables for a rule set. Requests that miss the cache together share one solve."""

import asyncio

from api.service.rate_limit import RateLimit
from api.service.work_queue import WorkQueue
from domain.coach.solver import Solution, cached_solution, remember, solve
from domain.rules.ruleset import Ruleset


class Solutions:
    def __init__(self, rate_limit: RateLimit, queue: WorkQueue) -> None:
        self._rate_limit = rate_limit
        self._queue = queue
        self._solves: dict[Ruleset, asyncio.Task[Solution]] = {}

    async def of(self, rules: Ruleset, client: str) -> Solution:
        if solved := cached_solution(rules):
            return solved
        key = rules.essentials
        if key not in self._solves:
            self._solves[key] = asyncio.create_task(self._solve(rules, client))
            self._solves[key].add_done_callback(lambda _: self._solves.pop(key))
        return await asyncio.shield(self._solves[key])

    async def _solve(self, rules: Ruleset, client: str) -> Solution:
        # There are only a few named rule sets, so their solves need no rate limit or timeout.
        if not rules.has_house_rules:
            return remember(await self._queue.run(solve, rules, may_time_out=False))
        with self._rate_limit.charge(client):
            return remember(await self._queue.run(solve, rules))
