"""Tells this process when a game that it is watching changes, over one Redis connection."""

import asyncio

from redis.asyncio.client import PubSub

from api.stores.base import Listener
from api.stores.redis_link import OutageLog, RedisLink

POLL_SECONDS = 0.05
"""The longest that a new channel waits to be subscribed to. Messages are handled as they arrive."""
PING_SECONDS = 1.0
SILENCE_SECONDS = 3.0
"""A connection that sends nothing for this long, not even a reply to a ping, is replaced."""
RECONNECT_SECONDS = 0.25


class Subscriber:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._outage = OutageLog("Listening to")
        self._listeners: dict[str, Listener] = {}
        self._changed: set[str] = set()
        """Channels that were added or removed, and that Redis has not yet been told about."""
        self._task: asyncio.Task[None] | None = None

    def add(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._changed.add(channel)
        self._task = self._task or asyncio.create_task(self._stay_connected())

    def remove(self, channel: str) -> None:
        del self._listeners[channel]
        self._changed.add(channel)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
            self._task = None

    async def _stay_connected(self) -> None:
        while True:
            self._changed = set(self._listeners)
            try:
                async with self._link.pubsub() as pubsub:
                    await self._listen(pubsub)
            except Exception as error:  # Reconnect after any error, or watchers would miss moves.
                self._outage.failed(error)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _listen(self, pubsub: PubSub) -> None:
        # One task both sends and reads. With two, each would reconnect the `PubSub` after a cut,
        # and one of the new sockets would be left unclosed.
        now = asyncio.get_running_loop().time
        next_ping = now()
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            while True:
                await self._update_subscriptions(pubsub)
                # The library's health check also pings, but does not notice a missing reply.
                if now() >= next_ping:
                    await pubsub.ping()
                    next_ping = now() + PING_SECONDS
                if message := await pubsub.get_message(timeout=POLL_SECONDS):
                    silence.reschedule(now() + SILENCE_SECONDS)
                    self._outage.ended()
                    # A game may have changed before its subscription began, so the confirmation
                    # of a subscription calls the listener too.
                    if message["type"] in ("message", "subscribe"):
                        self._notify(message["channel"].decode())

    async def _update_subscriptions(self, pubsub: PubSub) -> None:
        while self._changed:
            channel = self._changed.pop()
            if channel in self._listeners:
                await pubsub.subscribe(channel)
            else:
                await pubsub.unsubscribe(channel)

    def _notify(self, channel: str) -> None:
        if listener := self._listeners.get(channel):
            listener()
