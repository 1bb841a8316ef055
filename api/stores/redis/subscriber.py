"""Tells this process when a game that it watches changes, using Redis pub/sub."""

# redis-py 8.2's ClusterPubSub cannot replace this module. In a process that only listens, it stops
# receiving a channel once its slot moves, and it never notices a primary that hangs. It also polls
# the nodes in turn, which delays each message.

import asyncio
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable
from functools import partial

from redis.crc import key_slot
from redis.exceptions import MovedError

from api.stores.base import Listener, OutageLog
from api.stores.redis.nodes import Nodes

POLL_SECONDS = 0.05
"""The longest that a new channel waits to be subscribed to. Messages are handled as they arrive."""
PING_SECONDS = 1.0
SILENCE_SECONDS = 3.0
"""A connection that sends nothing for this long, not even a reply to a ping, has failed."""
RESUBSCRIBE_SECONDS = 0.25

# A game may have changed before its subscription began, so a confirmation also calls the listener.
_NOTIFYING_TYPES = ("message", "subscribe", "smessage", "ssubscribe")


class Subscriber:
    """Subscribes to each channel on the node that holds it, and again after a failure or a move."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self._outages: defaultdict[str, OutageLog] = defaultdict(partial(OutageLog, "Listening to"))
        self._listeners: dict[str, Listener] = {}
        self._connections: dict[str, _Connection] = {}
        self._to_resubscribe: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._subscribe([channel])

    def remove(self, channel: str) -> None:
        del self._listeners[channel]
        self._to_resubscribe.discard(channel)
        for connection in self._connections.values():
            connection.discard(channel)

    async def close(self) -> None:
        # This loops because a connection that fails while being cancelled starts another task.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        self._connections.clear()
        self._to_resubscribe.clear()

    def _subscribe(self, channels: Iterable[str]) -> None:
        for channel in channels:
            if node := self._nodes.node_for(channel):
                self._connection_to(node).add(channel)
            else:
                self._resubscribe_later("", {channel})

    def _connection_to(self, node: str) -> "_Connection":
        if node not in self._connections:
            self._connections[node] = _Connection(
                self._nodes,
                node,
                on_message=partial(self._notify, node),
                on_moved=partial(self._resubscribe_later, node),
            )
            self._start(self._listen_to(node))
        return self._connections[node]

    async def _listen_to(self, node: str) -> None:
        try:
            await self._connections[node].run()
        except Exception as error:  # Subscribe again after any error, or streams would miss moves.
            self._outages[node].failed(error)
            self._resubscribe_later(node, self._connections.pop(node).channels)

    def _resubscribe_later(self, old_node: str, channels: set[str]) -> None:
        if channels and not self._to_resubscribe:
            self._start(self._resubscribe(old_node))
        self._to_resubscribe |= channels

    async def _resubscribe(self, old_node: str) -> None:
        await asyncio.sleep(RESUBSCRIBE_SECONDS)
        await self._nodes.refresh_slots(old_node)
        channels, self._to_resubscribe = self._to_resubscribe, set()
        self._subscribe(channels)

    def _notify(self, node: str, channel: str) -> None:
        self._outages[node].ended()
        if listener := self._listeners.get(channel):
            listener()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


class _Connection:
    """The pub/sub connection to one node. `on_moved` gets channels whose slot has left the node."""

    def __init__(
        self,
        nodes: Nodes,
        node: str,
        on_message: Callable[[str], None],
        on_moved: Callable[[set[str]], None],
    ) -> None:
        self._pubsub = pubsub = nodes.pubsub(node)
        self._subscribe = pubsub.ssubscribe if nodes.sharded else pubsub.subscribe
        self._unsubscribe = pubsub.sunsubscribe if nodes.sharded else pubsub.unsubscribe
        self._on_message = on_message
        self._on_moved = on_moved
        self.channels: set[str] = set()
        self._unsent: set[str] = set()
        """Channels that were added or removed, and that Redis has not yet been told about."""

    def add(self, channel: str) -> None:
        self.channels.add(channel)
        self._unsent.add(channel)

    def discard(self, channel: str) -> None:
        if channel in self.channels:
            self.channels.remove(channel)
            self._unsent.add(channel)

    async def run(self) -> None:
        """Runs until the connection fails, and then raises."""
        # One task both sends and reads. With two, each would reconnect the `PubSub` after a
        # disconnect, and one of the new sockets would leak.
        now = asyncio.get_running_loop().time
        next_ping = now()
        async with self._pubsub, asyncio.timeout(SILENCE_SECONDS) as silence:
            while True:
                await self._send_changes()
                # redis-py's health check also pings, but does not notice a missing reply.
                if now() >= next_ping:
                    await self._pubsub.ping()
                    next_ping = now() + PING_SECONDS
                if await self._receive():
                    silence.reschedule(now() + SILENCE_SECONDS)

    async def _send_changes(self) -> None:
        while self._unsent:
            channel = self._unsent.pop()
            if channel in self.channels:
                await self._subscribe(channel)
            else:
                await self._unsubscribe(channel)

    async def _receive(self) -> bool:
        """Handles one message. Returns False if none arrived."""
        try:
            message = await self._pubsub.get_message(timeout=POLL_SECONDS)
        except MovedError as moved:
            self._drop_moved(
                {name for name in self.channels if key_slot(name.encode()) == moved.slot_id}
            )
            return True
        if message is None:
            return False
        if message["type"] in _NOTIFYING_TYPES:
            self._on_message(message["channel"].decode())
        elif message["type"] == "sunsubscribe":  # A node also sends this when a slot leaves it.
            self._drop_moved({message["channel"].decode()} & self.channels)
        return True

    def _drop_moved(self, channels: set[str]) -> None:
        self.channels -= channels
        self._on_moved(channels)
