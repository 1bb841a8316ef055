"""Getting solved rules: from the cache, or by one solve that all who wait for it share."""

import asyncio

from api.service.creation_rate import CreationRate
from api.service.work_queue import WorkQueue
from domain.coach.solver import Solution, cached_solution, remember, solve
from domain.rules.ruleset import Ruleset


class Solutions:
    def __init__(self, rate: CreationRate, queue: WorkQueue) -> None:
        self._rate = rate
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
        if not rules.has_house_rules:  # There are only a few of these, so they may wait.
            return remember(await self._queue.run(solve, rules, may_refuse=False))
        with self._rate.charge(client):
            return remember(await self._queue.run(solve, rules))
