"""What every store promises."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from api.errors import ServiceError

Listener = Callable[[], None]


class Stored(NamedTuple):
    revision: int
    """Counts a game's commits from 1."""
    record: bytes


class Commit(NamedTuple):
    game_id: str
    revision: int
    """The revision that this change was judged against; 0 creates the game."""
    record: bytes
    """The game's state with its idempotency receipts."""
    entries: Sequence[bytes]
    """Appended to the log."""
    expires_at: int
    """In milliseconds since the epoch, as are all times here."""
    logged: int = 0
    """How many entries came before these. A log with fewer is damaged."""


class UnusableStoreError(Exception):
    """The store cannot be opened. The message says why, for the operator."""


def store_unavailable(
    detail: str = "The store is not answering. Try again shortly.",
) -> ServiceError:
    return ServiceError("store_unavailable", detail, retry_after=1)


def store_full(detail: str = "The store is full.") -> ServiceError:
    return ServiceError("store_full", detail, retry_after=60)


class Store(Protocol):
    """Any call may raise the `ServiceError` store_unavailable, and any write store_full."""

    def start(self) -> None:
        """Begin any work in the background. The other calls do not depend on it."""

    async def load(self, game_id: str) -> Stored | None: ...

    async def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        """A slice of the log, empty if the game has gone. It is damaged if the log ends sooner."""

    async def commit(self, commit: Commit) -> bool:
        """Write all of it and then tell listeners, or write nothing if the revision has moved.

        A damaged game is refused with store_unavailable, here and in `entries`.
        """

    async def delete(self, game_id: str, revision: int) -> bool:
        """False if the game has moved past that revision. True if it is gone, by whoever's hand."""

    async def game_of_create_key(self, key: str) -> str | None:
        """The id of the game that an idempotency key created. That game may have gone since."""

    async def save_create_key(
        self, key: str, game_id: str, replacing: str | None, expires_at: int
    ) -> bool:
        """Tie a key to a game, unless its claimant is now a game other than `replacing`."""

    async def save_simulation(self, simulation_id: str, record: bytes, expires_at: int) -> None: ...

    async def load_simulation(self, simulation_id: str) -> bytes | None: ...

    def listen(self, game_id: str, listener: Listener) -> None:
        """Call a game's one listener after each commit or deletion, on any server.

        Calls may be merged or spurious, but a change is always followed by one.
        """

    def stop_listening(self, game_id: str) -> None: ...

    async def ping(self) -> None:
        """Raises unless the store is up and is not read-only. A full one passes."""

    async def close(self) -> None: ...
