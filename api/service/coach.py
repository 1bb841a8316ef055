"""The coach as the server runs it: solving once, off the event loop, and sharing the loop."""

import asyncio

from api.service.move_log import MoveLog
from api.service.snapshots import Snapshot
from domain.coach.advice import Advice, advise
from domain.coach.bots import bot_move, needs_solution
from domain.coach.position import Position
from domain.coach.review import Review, review
from domain.coach.solver import is_solved, solution
from domain.game.history import History
from domain.game.state import MAX_MOVES
from domain.rules.rulesets import Ruleset


class Coach:
    def __init__(self, log: MoveLog) -> None:
        self._log = log
        self._solving = asyncio.Lock()

    async def advise(self, position: Position) -> Advice:
        await self._solve(position.rules)
        return advise(position)

    async def review(self, snapshot: Snapshot) -> Review:
        game = snapshot.game
        await self._solve(game.rules)
        return await self._log.process(
            snapshot.id, game.version, lambda moves: review(game.setup, moves), heavy=True
        )

    async def play_bots(self, history: History) -> None:
        while (bot := history.game.bot_on_turn) and history.game.version < MAX_MOVES:
            if needs_solution(bot):
                await self._solve(history.game.rules)
            history.add(bot_move(history.game))
            await asyncio.sleep(0)  # Other requests get their turn between a bot's moves.

    async def _solve(self, rules: Ruleset) -> None:
        if not is_solved(rules):
            # Requests wait on the event loop, so that they do not each take up a thread.
            async with self._solving:
                if not is_solved(rules):
                    await asyncio.to_thread(solution, rules)
