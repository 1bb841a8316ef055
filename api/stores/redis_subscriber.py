"""One subscription a process, to the games that have watchers here."""

import asyncio
from contextlib import suppress

from redis.asyncio.connection import AbstractConnection

from api.stores.base import Listener
from api.stores.redis_link import OutageLog, RedisLink

PING_SECONDS = 1.0
SILENCE_SECONDS = 3.0
RECONNECT_SECONDS = 0.25


class Subscriber:
    def __init__(self, link: RedisLink) -> None:
        self._link = link
        self._outage = OutageLog("Listening to")
        self._listeners: dict[str, Listener] = {}
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def add(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._mark(channel)
        self._task = self._task or asyncio.create_task(self._stay_connected())

    def remove(self, channel: str) -> None:
        del self._listeners[channel]
        self._mark(channel)

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
            self._task = None

    def _mark(self, channel: str) -> None:
        self._changed.add(channel)
        self._wake.set()

    async def _stay_connected(self) -> None:
        while True:
            connection = self._link.own_connection()
            self._changed = set(self._listeners)
            try:
                async with asyncio.timeout(SILENCE_SECONDS):
                    await connection.connect()  # type: ignore[no-untyped-call]
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._send(connection))
                    tasks.create_task(self._receive(connection))
            except* Exception as failures:  # Whatever it was, watchers depend on coming back.
                self._outage.failed(failures.exceptions[0])
            finally:
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _send(self, connection: AbstractConnection) -> None:
        while True:
            self._wake.clear()
            while self._changed:
                channel = self._changed.pop()
                verb = "SUBSCRIBE" if channel in self._listeners else "UNSUBSCRIBE"
                await connection.send_command(verb, channel)
            await connection.send_command("PING")
            with suppress(TimeoutError):
                # Not wait_for, which on Python 3.11 can swallow this task's cancellation.
                async with asyncio.timeout(PING_SECONDS):
                    await self._wake.wait()

    async def _receive(self, connection: AbstractConnection) -> None:
        while True:
            async with asyncio.timeout(SILENCE_SECONDS):
                reply = await connection.read_response()
            self._outage.ended()
            match reply:
                # A confirmation counts as a change: it covers whatever happened while unsubscribed.
                case [b"message" | b"subscribe", bytes(channel), _]:
                    if listener := self._listeners.get(channel.decode()):
                        listener()
