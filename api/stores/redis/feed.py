"""One connection to one Redis node, subscribed to the channels that it is given."""

import asyncio
from collections.abc import Callable

from redis.asyncio.client import PubSub
from redis.crc import key_slot
from redis.exceptions import MovedError

POLL_SECONDS = 0.05
"""The longest that a new channel waits to be subscribed to. Messages are handled as they arrive."""
PING_SECONDS = 1.0
SILENCE_SECONDS = 3.0
"""A connection that sends nothing for this long, not even a reply to a ping, has failed."""

# A game may have changed before its subscription began, so a confirmation counts as news too.
_NEWS = ("message", "subscribe", "smessage", "ssubscribe")


class Feed:
    """`on_news` gets a channel with news, and `on_moved` the channels that left this node."""

    def __init__(
        self,
        pubsub: PubSub,
        *,
        sharded: bool,
        on_news: Callable[[str], None],
        on_moved: Callable[[set[str]], None],
    ) -> None:
        self._pubsub = pubsub
        self._subscribe = pubsub.ssubscribe if sharded else pubsub.subscribe
        self._unsubscribe = pubsub.sunsubscribe if sharded else pubsub.unsubscribe
        self._on_news = on_news
        self._on_moved = on_moved
        self.channels: set[str] = set()
        self._changed: set[str] = set()
        """Channels that were added or removed, and that Redis has not yet been told about."""

    def add(self, channel: str) -> None:
        self.channels.add(channel)
        self._changed.add(channel)

    def discard(self, channel: str) -> None:
        if channel in self.channels:
            self.channels.remove(channel)
            self._changed.add(channel)

    async def run(self) -> None:
        """Ends only by raising, when the connection fails."""
        # One task both sends and reads. With two, each would reconnect the `PubSub` after a cut,
        # and one of the new sockets would be left unclosed.
        now = asyncio.get_running_loop().time
        next_ping = now()
        async with self._pubsub, asyncio.timeout(SILENCE_SECONDS) as silence:
            while True:
                await self._update_subscriptions()
                # The library's health check also pings, but does not notice a missing reply.
                if now() >= next_ping:
                    await self._pubsub.ping()
                    next_ping = now() + PING_SECONDS
                if await self._receive():
                    silence.reschedule(now() + SILENCE_SECONDS)

    async def _update_subscriptions(self) -> None:
        while self._changed:
            channel = self._changed.pop()
            if channel in self.channels:
                await self._subscribe(channel)
            else:
                await self._unsubscribe(channel)

    async def _receive(self) -> bool:
        """False if nothing came."""
        try:
            message = await self._pubsub.get_message(timeout=POLL_SECONDS)
        except MovedError as moved:
            self._give_up(
                {name for name in self.channels if key_slot(name.encode()) == moved.slot_id}
            )
            return True
        if message is None:
            return False
        if message["type"] in _NEWS:
            self._on_news(message["channel"].decode())
        elif message["type"] == "sunsubscribe":  # A node sends this unasked when a slot leaves it.
            self._give_up({message["channel"].decode()} & self.channels)
        return True

    def _give_up(self, channels: set[str]) -> None:
        if channels:
            self.channels -= channels
            self._on_moved(channels)
