"""Sends commands to Redis within a time limit, and turns failures into a `ServiceError`."""

import asyncio
from collections import defaultdict
from typing import Any, Literal, get_args

from redis import exceptions

from api.errors import ServiceError
from api.stores.base import store_full, store_unavailable
from api.stores.outage_log import OutageLog
from api.stores.redis.nodes import REDIS_ERRORS, Command, Nodes

TIMEOUT_SECONDS = 1.0
MAX_CONNECTIONS = 32

# Each can fail while the others work, as on a full Redis, so each has its own outages.
_Activity = Literal["Reading from", "Writing to", "Checking"]


class _NodeQueue:
    """The commands for one node. Each node has its own, so a hung one holds up no other."""

    def __init__(self) -> None:
        # The library's BlockingConnectionPool cannot tell a busy Redis from a hung one. With a
        # timeout it fails a long queue that is moving; without, a hung queue takes long to fail.
        self.free_connections = asyncio.Semaphore(MAX_CONNECTIONS)
        self.outages = {activity: OutageLog(activity) for activity in get_args(_Activity)}
        self.unanswered = 0
        """How many commands have timed out since the node last answered one."""


class RedisLink:
    """Each call takes the key that decides which node gets the command."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self._queues: defaultdict[str, _NodeQueue] = defaultdict(_NodeQueue)

    async def read(self, key: str, command: Command) -> Any:
        return await self._send(key, command, "Reading from")

    async def check(self, key: str, command: Command) -> None:
        await self._send(key, command, "Checking")

    async def write(self, key: str, command: Command) -> Any:
        """The command may be sent twice, so it must be idempotent. It answers 0 to refuse."""
        try:
            return await self._send(key, command, "Writing to")
        except ServiceError as error:
            if error.code != "store_unavailable":
                raise
        if reply := await self._send(key, command, "Writing to"):
            return reply
        # The retry was refused, but the first try may have worked before another write followed it.
        # Returning that would make the caller repeat its move, so report an outage instead.
        raise store_unavailable()

    async def _send(self, key: str, command: Command, activity: _Activity) -> Any:
        node = self._nodes.holder_of(key)
        queue = self._queues[node]
        outage = queue.outages[activity]
        unanswered = queue.unanswered
        async with queue.free_connections:
            # If a command timed out while this one waited and Redis has answered none since, Redis
            # is probably hung. Fail now instead of waiting for another timeout.
            if queue.unanswered > unanswered:
                raise store_unavailable()
            try:
                reply = await self._in_time(key, command)
            except REDIS_ERRORS as error:
                outage.failed(error)
                if isinstance(error, TimeoutError):
                    queue.unanswered += 1
                await self._nodes.recover(node, error)
                raise _refusal_for(error) from None
        queue.unanswered = 0
        outage.ended()
        return reply

    async def _in_time(self, key: str, command: Command) -> Any:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as limit:
            # The last fifth of the time limit starts only when this timer fires. If this process
            # stalls past the limit, it still has time to read a reply that arrived meanwhile.
            timer = loop.call_later(
                0.8 * TIMEOUT_SECONDS, lambda: limit.reschedule(loop.time() + 0.2 * TIMEOUT_SECONDS)
            )
            try:
                return await self._nodes.execute(key, command)
            finally:
                timer.cancel()


def _refusal_for(error: Exception) -> ServiceError:
    match error:
        case exceptions.OutOfMemoryError():
            return store_full()
        case exceptions.ReadOnlyError():
            return store_unavailable("The store is a read-only replica. Try again shortly.")
    return store_unavailable()
