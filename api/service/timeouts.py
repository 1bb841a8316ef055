"""`on_timeout`: autoplaying or removing a player whose turn is overdue.

A game gets one task when its clock starts. A deadline only ever moves later, so moves leave the
task alone: it wakes at the old deadline, and goes back to sleep until the new one.
"""

import random
from contextlib import suppress

from api.clock import now_ms
from api.records.codec import GameRecord
from api.service.games import ChangeRequest, Games
from api.service.ids import new_id
from api.service.repository import Repository
from api.service.tasks import TaskRunner
from api.stores.base import Task, TaskQueues
from domain.errors import RuleError

QUEUE = "timeouts"
MAX_GRACE_SECONDS = 30
# With no successful poll for this long, the service counts as having been down.
OUTAGE_MS = 2000
# A turn that fell due this recently gets no grace, since another server may have been up.
_JUST_DUE_MS = 1000
_LEASE_MS = 5000
_MAX_SLEEP_MS = 60 * 60 * 1000


def timeout_tasks(before: GameRecord | None, after: GameRecord) -> list[Task]:
    """The tasks to save with a change. `before` is None for a game that is new to the store."""
    if after.game.setup.on_timeout == "wait" or not after.deadline or (before and before.deadline):
        return []
    return [Task(QUEUE, new_id(), after.id, _wake_time(after.deadline))]


def _wake_time(deadline: int) -> int:
    """Within an hour, so that a deleted game's task is soon gone. Jitter spreads the wakes out."""
    now = now_ms()
    return min(max(deadline, now), now + random.randint(_MAX_SLEEP_MS // 2, _MAX_SLEEP_MS))


class Timeouts(TaskRunner):
    def __init__(self, queues: TaskQueues, repository: Repository, games: Games) -> None:
        super().__init__(queues, QUEUE, _LEASE_MS)
        self._repository = repository
        self._games = games
        self._polled_at = 0
        self._up_since = 0

    def polled(self, queue_length: int) -> None:
        now = now_ms()
        if now - self._polled_at > OUTAGE_MS:
            self._up_since = now
        self._polled_at = now

    async def handle(self, task: Task) -> int | None:
        with suppress(RuleError):  # The game has reached its limit of moves.
            while (record := await self._repository.find(task.game_id)) and record.deadline:
                due_at = self._with_grace(record.deadline, record.game.setup.turn_seconds or 0)
                if due_at > now_ms():
                    return _wake_time(due_at)
                with suppress(_GameChangedError):
                    await self._time_out(record)
        return None

    def _with_grace(self, deadline: int, turn_seconds: int) -> int:
        """A player who could not move while the service was down gets some time once it is up."""
        if deadline >= self._up_since - _JUST_DUE_MS:
            return deadline
        return self._up_since + min(turn_seconds, MAX_GRACE_SECONDS) * 1000

    async def _time_out(self, record: GameRecord) -> None:
        """Acts as an admin would with `If-Match`, so that a turn is never timed out twice."""
        game = record.game

        def check_version(version: int) -> None:
            if version != game.version:
                raise _GameChangedError

        request = ChangeRequest(record.id, QUEUE, None, None, check_version, is_admin=True)
        if game.setup.on_timeout == "autoplay":
            await self._games.autoplay(request, game.current_turn.seat)
        else:
            await self._games.remove_player(request, game.current_turn.seat)


class _GameChangedError(Exception):
    """A player or another server moved first."""
