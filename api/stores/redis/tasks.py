"""The Redis store's task queues.

A queue is a sorted set, scored by due time. On a cluster, one script cannot write both that set and
a game. So a task is written in two steps: first its entry in the queue, and then its body, which
shares the game's slot and is part of the commit. An entry with no body is never handed out.
"""

import asyncio
from contextlib import suppress

from api.clock import now_ms
from api.errors import ServiceError
from api.stores.base import Leased, Task
from api.stores.redis.commands import CommandSender

# An entry that has had no body for this long belongs to a commit that failed. A commit takes 2 s
# at most, unless its process is paused.
ABANDONED_AFTER_MS = 10 * 60 * 1000

_ADD = "redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2]) return 1"
# These two take no more memory, and a full Redis must still deliver events, which frees some.
_LEASE = """#!lua flags=allow-oom
local now, limit, leased_until = unpack(ARGV)
local due = redis.call('ZRANGE', KEYS[1], '-inf', now, 'BYSCORE', 'LIMIT', 0, limit)
for _, entry in ipairs(due) do redis.call('ZADD', KEYS[1], leased_until, entry) end
return {due, redis.call('ZCARD', KEYS[1])}
"""
_RESCHEDULE = """#!lua flags=allow-oom
redis.call('ZADD', KEYS[1], 'XX', ARGV[1], ARGV[2])
return 1
"""


def body_key(task: Task) -> str:
    return f"yahtzee:task:{{{task.game_id}}}:{task.id}"


def _queue_key(queue: str) -> str:
    return f"yahtzee:queue:{queue}"


def _entry(task: Task) -> str:
    return f"{task.id} {task.game_id} {task.first_due_at}"


class RedisTasks:
    def __init__(self, commands: CommandSender) -> None:
        self._commands = commands

    async def add_entry(self, task: Task) -> None:
        await self._set_due_time(_ADD, task, task.first_due_at)

    async def lease(self, queue: str, limit: int, until: int) -> Leased:
        key = _queue_key(queue)
        command = ("EVAL", _LEASE, 1, key, now_ms(), limit, until)
        entries, length = await self._commands.poll(key, command)
        tasks = await asyncio.gather(*(self._committed(queue, entry) for entry in entries))
        return Leased([task for task in tasks if task], length)

    async def reschedule(self, task: Task, due_at: int) -> None:
        await self._set_due_time(_RESCHEDULE, task, due_at)

    async def remove(self, task: Task) -> None:
        # The body goes first. An entry that is left behind is cleared later, but a body is not.
        await self._commands.write(body_key(task), ("DEL", body_key(task)))
        key = _queue_key(task.queue)
        await self._commands.write(key, ("ZREM", key, _entry(task)))

    async def _committed(self, queue: str, entry: bytes) -> Task | None:
        task_id, game_id, first_due_at = entry.decode().split()
        task = Task(queue, task_id, game_id, int(first_due_at))
        # A node that is down must not hold up other games. Its tasks return when their lease ends.
        with suppress(ServiceError):
            body = await self._commands.read(body_key(task), ("GET", body_key(task)))
            if body is not None:
                return task._replace(body=body)
            waited = now_ms() - task.first_due_at
            if waited > ABANDONED_AFTER_MS:
                await self.remove(task)
            else:  # Its commit is probably on the way.
                await self.reschedule(task, now_ms() + waited)
        return None

    async def _set_due_time(self, script: str, task: Task, due_at: int) -> None:
        key = _queue_key(task.queue)
        await self._commands.write(key, ("EVAL", script, 1, key, due_at, _entry(task)))
