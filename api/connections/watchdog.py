"""How long a connection waits for its client."""

import asyncio
from collections.abc import Callable

TIMEOUT_SECONDS: float = 25
"""The time allowed for a whole request to arrive, or for a client to resume reading a response."""


class Watchdog:
    """One slow timer for a connection's whole life, which costs less than one for each request."""

    def __init__(
        self, transport: asyncio.Transport, keep_alive: float, on_late: Callable[[], None]
    ) -> None:
        self._loop = asyncio.get_running_loop()
        self._transport = transport
        self._keep_alive = keep_alive
        self._on_late = on_late
        self._period = min(TIMEOUT_SECONDS / 10, keep_alive)
        self._timer = self._loop.call_later(self._period, self._check)
        self.since = self._loop.time()
        self._allowed: float | None = TIMEOUT_SECONDS
        self._idle = False
        self._unsent = 0
        self._unsent_since = self.since

    @property
    def waiting(self) -> bool:
        """Whether the server is waiting for the client."""
        return self._allowed is not None

    def expect_request(self) -> None:
        """Starts the timeout for a request to arrive, unless it is running already."""
        if self._idle or self._allowed is None:
            self.since, self._allowed, self._idle = self._loop.time(), TIMEOUT_SECONDS, False

    def expect_nothing(self) -> None:
        """Stops timing the client, while the server works on a response."""
        self._allowed = None

    def keep_alive(self) -> None:
        self.since, self._allowed, self._idle = self._loop.time(), self._keep_alive, True

    def stop(self) -> None:
        self._timer.cancel()

    def _check(self) -> None:
        delay = self._period
        if self._has_stopped_reading():
            self._transport.abort()  # Closing would wait for the response to be read.
        elif self._allowed is not None:
            left = self.since + self._allowed - self._loop.time()
            if left > 0:
                delay = min(delay, left)
            else:
                self._on_late()
        self._timer = self._loop.call_later(delay, self._check)

    def _has_stopped_reading(self) -> bool:
        now, unsent = self._loop.time(), self._transport.get_write_buffer_size()
        if not self._unsent or unsent < self._unsent:
            self._unsent_since = now
        self._unsent = unsent
        return now - self._unsent_since >= TIMEOUT_SECONDS
