"""The coach as the server runs it: look-ups on the event loop, and heavy work in a queue."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from api.records.codec import GameRecord
from api.service import jobs
from api.service.move_log import MoveLog
from api.service.solutions import Solutions
from api.service.work_queue import WorkQueue
from domain.coach.advice import Advice, advise, advise_for
from domain.coach.bots import advised_move, bot_goal, bot_move, needs_solution
from domain.coach.forecast import Forecast, GameForecast, forecast, game_forecast
from domain.coach.goals import Goal
from domain.coach.position import Position, position_of
from domain.coach.review import Review
from domain.coach.solver import Solution
from domain.game.history import History
from domain.game.moves import Move
from domain.game.state import MAX_MOVES, Bot, Game

T = TypeVar("T")


class Coach:
    """`client` is the address that a solve of new house rules counts against."""

    def __init__(
        self, log: MoveLog, solutions: Solutions, questions: WorkQueue, bots: WorkQueue
    ) -> None:
        self._log = log
        self._solutions = solutions
        self._questions = questions
        self._bots = bots

    async def advise(self, position: Position, goal: Goal | None, client: str) -> Advice:
        solved = await self._solutions.of(position.rules, client)
        if goal is None:
            return advise(position, solved)
        async with self._questions.slot():
            return await _call(self._questions, solved, advise_for, position, goal)

    async def forecast(self, position: Position, client: str) -> Forecast:
        solved = await self._solutions.of(position.rules, client)
        async with self._questions.slot():
            return await _call(self._questions, solved, forecast, position)

    async def game_forecast(self, record: GameRecord, version: int, client: str) -> GameForecast:
        game = await self._log.game_at(record, version)
        solved = await self._solutions.of(game.rules, client)
        async with self._questions.slot():
            return await _call(self._questions, solved, game_forecast, game)

    async def review(self, record: GameRecord, client: str) -> Review:
        game = record.game
        solved = await self._solutions.of(game.rules, client)
        async with self._questions.slot():
            entries = await self._log.entries(record.id, 0, game.version)
            return await _call(self._questions, solved, jobs.reviewed, game.setup, entries)

    async def play_bots(self, history: History, client: str) -> None:
        while (bot := history.game.bot_on_turn) and history.game.version < MAX_MOVES:
            history.add(await self._bot_move(history.game, bot, client))
            await asyncio.sleep(0)  # Lets other requests run between a bot's moves.

    async def _bot_move(self, game: Game, bot: Bot, client: str) -> Move:
        solved = await self._solutions.of(game.rules, client) if needs_solution(bot) else None
        if solved and (goal := bot_goal(game)):
            async with self._bots.slot():
                advice = await _call(self._bots, solved, advise_for, position_of(game), goal)
            return advised_move(game, advice)
        return bot_move(game, solved)


async def _call(queue: WorkQueue, solved: Solution, job: Callable[..., T], *arguments: object) -> T:
    """A solution is large, so it is sent only if the worker process does not have it."""
    result: T | None = await queue.call(jobs.if_solved, solved.rules, job, *arguments)
    if result is not None:
        return result
    return await queue.call(jobs.given_solution, solved, job, *arguments)
