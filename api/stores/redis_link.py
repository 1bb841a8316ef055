"""The connection to Redis: its URL, its time limit, and what a failure becomes."""

import asyncio
import logging
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection

from api.errors import ServiceError

TIMEOUT_SECONDS = 1.0
MAX_CONNECTIONS = 32
FAILURES = (exceptions.RedisError, OSError)  # TimeoutError is an OSError.

log = logging.getLogger("yahtzee.store")


def _pool(url: str) -> ConnectionPool:
    # One time limit covers each whole call, so the sockets have none of their own.
    return ConnectionPool.from_url(url, socket_timeout=None, protocol=2)


def check_url(url: str) -> None:
    """Raises a `ValueError` that, unlike the library's, quotes no part of a password."""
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


def unavailable() -> ServiceError:
    return ServiceError(
        "store_unavailable", "The store is not answering. Try again shortly.", retry_after=1
    )


class OutageLog:
    """Logs an outage when it begins or changes and when it ends, not on every failure."""

    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._cause: str | None = None

    def failed(self, error: BaseException) -> None:
        # An error reply can quote the command's arguments, and those hold secrets.
        cause = f"{type(error).__name__}: {str(error).partition('with args')[0] or 'no reply'}"
        if cause != self._cause:
            self._cause = cause
            log.warning("The store's %s failed. %s", self._subject, cause)

    def ended(self) -> None:
        if self._cause:
            self._cause = None
            log.info("The store's %s works again.", self._subject)


class RedisLink:
    def __init__(self, url: str) -> None:
        self._pool = _pool(url)
        self._client = Redis.from_pool(self._pool)
        # Waits as the library's blocking pool would, at a fifth less cost for each command.
        self._free_connections = asyncio.Semaphore(MAX_CONNECTIONS)
        self._outage = OutageLog("connection")

    async def call(self, *command: str | bytes | int) -> Any:
        """Send a command once. A `store_unavailable` does not say whether Redis ran it."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS), self._free_connections:
                reply = await self._client.execute_command(*command)  # type: ignore[no-untyped-call]
        except exceptions.OutOfMemoryError as error:
            self._outage.failed(error)
            raise ServiceError("store_full", "The store is full.", retry_after=60) from None
        except FAILURES as error:
            self._outage.failed(error)
            raise unavailable() from None
        self._outage.ended()
        return reply

    def own_connection(self) -> AbstractConnection:
        """A connection outside the pool, for a subscriber."""
        connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        return connection

    async def close(self) -> None:
        await self._client.aclose()
