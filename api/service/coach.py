"""The coach as the server runs it: look-ups on the event loop, and the rest in a worker process."""

import asyncio
import math
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from api.errors import ServiceError
from api.records.codec import GameRecord
from api.service import jobs
from api.service.move_log import MoveLog
from api.service.scheduler import Scheduler, Ticket, kind_of
from api.service.solutions import Solutions
from domain.coach.advice import Advice, advice_cost, advise, advise_for, is_cheap
from domain.coach.bots import advised_move, bot_goal, bot_move, needs_solution
from domain.coach.forecast import Forecast, GameForecast, forecast, game_forecast
from domain.coach.goals import Goal
from domain.coach.position import Position, position_of
from domain.coach.review import Review
from domain.coach.solver import Solution
from domain.game.history import History
from domain.game.moves import Move
from domain.game.state import MAX_MOVES, Game

T = TypeVar("T")

CHAMPION_SECONDS = 2.0
"""Once the bots in one request have taken this long, its champions start no more heavy work."""


class Coach:
    """`client` is the caller's address, for the rate limit and for taking turns in the queues."""

    def __init__(self, log: MoveLog, solutions: Solutions, scheduler: Scheduler) -> None:
        self._log = log
        self._solutions = solutions
        self._scheduler = scheduler

    async def advise(self, position: Position, goal: Goal | None, client: str) -> Advice:
        solved = await self._solutions.of(position.rules, client)
        return await self._advice(solved, Ticket(kind_of(position.rules), client), position, goal)

    async def forecast(self, position: Position, client: str) -> Forecast:
        solved = await self._solutions.of(position.rules, client)
        ticket = Ticket(kind_of(position.rules), client)
        return await self._run(solved, ticket, jobs.forecast_cost, forecast, position)

    async def game_forecast(self, record: GameRecord, version: int, client: str) -> GameForecast:
        game = await self._log.game_at(record, version)
        solved = await self._solutions.of(game.rules, client)
        ticket = Ticket(kind_of(game.rules), client)
        return await self._run(solved, ticket, jobs.game_forecast_cost, game_forecast, game)

    async def review(self, record: GameRecord, client: str) -> Review:
        game = record.game
        solved = await self._solutions.of(game.rules, client)
        ticket = Ticket(kind_of(game.rules), client, jobs.review_cost(game))
        async with self._scheduler.slot(ticket):
            entries = await self._log.entries(record.id, 0, game.version)
            return await self._call(solved, ticket, jobs.reviewed, game.setup, entries)

    async def play_bots(self, history: History, client: str) -> None:
        """No queue or rate limit rejects a bot's move, since that would reject the human's too."""
        solved, seconds_left = None, CHAMPION_SECONDS
        while (bot := history.game.bot_on_turn) and history.game.version < MAX_MOVES:
            game = history.game
            if needs_solution(bot) and not solved:
                solved = await self._solutions.of(game.rules, client, for_bot=True)
            began = time.monotonic()
            ticket = Ticket(kind_of(game.rules), client, max_wait=seconds_left)
            history.add(await self._bot_move(game, solved if needs_solution(bot) else None, ticket))
            seconds_left -= time.monotonic() - began
            await asyncio.sleep(0)  # Lets other requests run between a bot's moves.

    async def _bot_move(self, game: Game, solved: Solution | None, ticket: Ticket) -> Move:
        position = position_of(game)
        if solved and (goal := bot_goal(game)):
            with suppress(ServiceError):  # A champion that is short of time plays for points.
                return advised_move(game, await self._advice(solved, ticket, position, goal))
        if solved and position.dice:
            ticket = ticket._replace(max_wait=math.inf)
            return advised_move(game, await self._advice(solved, ticket, position, None))
        if position.dice and not is_cheap(position):
            return await self._scheduler.run(ticket, bot_move, game)
        return bot_move(game)

    async def _advice(
        self, solved: Solution, ticket: Ticket, position: Position, goal: Goal | None
    ) -> Advice:
        if goal is None and is_cheap(position):
            return advise(position, solved)
        return await self._run(solved, ticket, advice_cost, advise_for, position, goal)

    async def _run(
        self,
        solved: Solution,
        ticket: Ticket,
        cost_of: Callable[..., float],
        job: Callable[..., T],
        *arguments: object,
    ) -> T:
        """Offers the job to the worker as a cheap one. If it is not, it queues at its real cost."""
        async with self._scheduler.slot(ticket):
            outcome: T | float = await self._call(
                solved, ticket, jobs.if_cheap, cost_of, job, *arguments
            )
        if not isinstance(outcome, float):
            return outcome
        async with self._scheduler.slot(ticket._replace(cost=outcome)):
            return await self._call(solved, ticket, job, *arguments)

    async def _call(
        self, solved: Solution, ticket: Ticket, job: Callable[..., T], *arguments: object
    ) -> T:
        """A solution is large, so it is sent only if the worker process does not have it."""
        call = self._scheduler.call
        result: T | None = await call(ticket, jobs.if_solved, solved.rules, job, *arguments)
        if result is not None:
            return result
        return await call(ticket, jobs.given_solution, solved, job, *arguments)
