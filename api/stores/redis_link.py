"""Sends commands to Redis within a time limit, and turns failures into a `ServiceError`."""

import asyncio
import logging
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.connection import parse_url

from api.errors import ServiceError

TIMEOUT_SECONDS = 1.0
MAX_CONNECTIONS = 32

# These override the URL's options, because the store expects replies as RESP2 bytes and this
# module does its own timeouts and retries.
_OWN_OPTIONS: dict[str, object] = {
    "protocol": 2,
    "decode_responses": False,
    "health_check_interval": 0,
    "socket_timeout": None,
    "retry_on_timeout": False,
    "retry_on_error": [],
    "max_connections": MAX_CONNECTIONS,
}

log = logging.getLogger("yahtzee.store")
Argument = str | bytes | int


def _pool(url: str) -> ConnectionPool:
    options: dict[str, Any] = {**parse_url(url), **_OWN_OPTIONS}
    return ConnectionPool(**options)


def check_url(url: str) -> None:
    """Raises `ValueError` for a bad URL. The library's own message could quote the password."""
    try:
        _pool(url).make_connection()  # type: ignore[no-untyped-call]
        parts = urlsplit(url)
        if parts.scheme == "unix":
            usable = bool(parts.path)
        else:
            database = parts.path.strip("/") or "0"
            usable = bool(parts.hostname) and database.isdecimal() and not parts.fragment
    except (ValueError, TypeError, exceptions.RedisError):
        usable = False
    if not usable:
        raise ValueError(
            "has a bad host, port, database or option; percent-encode any / ? # in a password"
        )


def _unavailable() -> ServiceError:
    return ServiceError(
        "store_unavailable", "The store is not answering. Try again shortly.", retry_after=1
    )


class OutageLog:
    """Logs an outage when it begins or changes and when it ends, not on every failure."""

    def __init__(self, activity: str) -> None:
        self._activity = activity
        self._cause: str | None = None

    def failed(self, error: BaseException) -> None:
        # Redis may quote the command's arguments in an error. They can hold secrets, so cut them.
        cause = f"{type(error).__name__}: {str(error).partition('with args')[0] or 'no reply'}"
        if cause != self._cause:
            self._cause = cause
            log.warning("%s the store failed. %s", self._activity, cause)

    def ended(self) -> None:
        if self._cause:
            self._cause = None
            log.info("%s the store works again.", self._activity)


class RedisLink:
    def __init__(self, url: str) -> None:
        self._url = url
        self._pool = _pool(url)
        self._client = Redis.from_pool(self._pool)
        # The library's BlockingConnectionPool cannot tell a busy Redis from a hung one. With a
        # timeout it fails a long queue that is moving; without, a hung queue takes long to fail.
        self._free_connections = asyncio.Semaphore(MAX_CONNECTIONS)
        self._reads = OutageLog("Reading from")
        self._writes = OutageLog("Writing to")
        self._unanswered = 0
        """How many commands have timed out since Redis last answered one."""

    async def read(self, *command: Argument) -> Any:
        return await self._send(command, self._reads)

    async def write(self, *command: Argument) -> bool:
        """Returns whether the write took effect. It may be sent twice, so it must be idempotent."""
        try:
            return bool(await self._send(command, self._writes))
        except ServiceError as error:
            if error.code != "store_unavailable":
                raise
        if await self._send(command, self._writes):
            return True
        # The retry was refused, but the first try may have worked before another write followed it.
        # Returning False would make the caller repeat its move, so report an outage instead.
        raise _unavailable()

    def pubsub(self) -> PubSub:
        """A `PubSub` with its own pool, so that it takes no connection away from commands."""
        return PubSub(_pool(self._url))

    async def close(self) -> None:
        await self._client.aclose()

    async def _send(self, command: tuple[Argument, ...], outage: OutageLog) -> Any:
        unanswered = self._unanswered
        async with self._free_connections:
            # If a command timed out while this one waited and Redis has answered none since, Redis
            # is probably hung. Fail now instead of waiting for another timeout.
            if self._unanswered > unanswered:
                raise _unavailable()
            try:
                reply = await self._in_time(command)
            except (exceptions.RedisError, OSError) as error:
                outage.failed(error)
                raise await self._refusal_for(error) from None
        self._unanswered = 0
        outage.ended()
        return reply

    async def _in_time(self, command: tuple[Argument, ...]) -> Any:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as limit:
            # The last fifth of the time limit starts only when this timer fires. If this process
            # stalls past the limit, it still has time to read a reply that arrived meanwhile.
            timer = loop.call_later(
                0.8 * TIMEOUT_SECONDS, lambda: limit.reschedule(loop.time() + 0.2 * TIMEOUT_SECONDS)
            )
            try:
                return await self._client.execute_command(*command)  # type: ignore[no-untyped-call]
            finally:
                timer.cancel()

    async def _refusal_for(self, error: Exception) -> ServiceError:
        match error:
            case exceptions.OutOfMemoryError():
                return ServiceError("store_full", "The store is full.", retry_after=60)
            case exceptions.ReadOnlyError():
                # A failover has made this server a replica. Reconnect to reach the new primary.
                await self._pool.disconnect(inuse_connections=False)
            case TimeoutError():
                self._unanswered += 1
        return _unavailable()
