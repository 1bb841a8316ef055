"""The coach as the server runs it: solving once, off the event loop, and sharing the loop."""

import asyncio

from api.service.move_log import MoveLog
from api.service.snapshots import Snapshot
from api.service.solutions import Solutions
from domain.coach.advice import Advice, advise
from domain.coach.bots import bot_move, needs_solution
from domain.coach.position import Position
from domain.coach.review import Review, review
from domain.game.history import History
from domain.game.state import MAX_MOVES


class Coach:
    def __init__(self, log: MoveLog, solutions: Solutions) -> None:
        self._log = log
        self._solutions = solutions

    async def advise(self, position: Position, client: str) -> Advice:
        return advise(position, await self._solutions.of(position.rules, client))

    async def review(self, snapshot: Snapshot, client: str) -> Review:
        game = snapshot.game
        await self._solutions.of(game.rules, client)
        return await self._log.process(
            snapshot.id, game.version, lambda moves: review(game.setup, moves), heavy=True
        )

    async def play_bots(self, history: History, client: str) -> None:
        while (bot := history.game.bot_on_turn) and history.game.version < MAX_MOVES:
            rules = history.game.rules
            solved = await self._solutions.of(rules, client) if needs_solution(bot) else None
            history.add(bot_move(history.game, solved))
            await asyncio.sleep(0)  # Other requests get their turn between a bot's moves.
