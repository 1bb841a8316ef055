"""Live updates. A watcher holds only the version it has seen, so a slow one queues nothing."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from api.clock import now_ms
from api.errors import ServiceError
from api.service.ids import could_be_id
from api.service.move_log import Listing, MoveLog
from api.service.repository import Repository, no_such_game
from api.service.snapshots import Snapshot
from api.stores.base import Store

MAX_STREAMS_PER_GAME = 200
MAX_STREAMS = 10_000
HEARTBEAT_SECONDS = 15.0
_RETRY_SECONDS = 0.5

EventFrame = Callable[[Snapshot], tuple[bytes, bytes]]
"""Gives the text of an event before its moves, which shows the game, and the text after them."""


class _Position(NamedTuple):
    version: int
    shown: int
    """A hash of the game as the event shows it. After a failover, a version can be reused."""


class _Update(NamedTuple):
    position: _Position
    expires_at: int
    event: Listing


def _due(update: _Update | ServiceError) -> float:
    """The seconds until the game has expired, or a failed read is worth another try."""
    if isinstance(update, ServiceError):
        return update.retry_after or 0
    return (update.expires_at - now_ms()) / 1000


def _ends_stream(update: _Update | ServiceError, seen: _Position | None) -> bool:
    if isinstance(update, ServiceError):
        return update.code == "not_found"
    # The store has lost a move that was sent. Reconnecting brings the game as it now is.
    return seen is not None and update.position.version <= seen.version and update.position != seen


class _Audience:
    """The watchers of one game in this process."""

    def __init__(self) -> None:
        self.wakes: set[asyncio.Event] = set()
        self.fetches: dict[int | None, asyncio.Task[_Update | ServiceError]] = {}

    def wake(self) -> None:
        self.fetches = {}  # A read already under way may have missed the change.
        for wake in self.wakes:
            wake.set()


class Watching:
    def __init__(
        self, store: Store, repository: Repository, log: MoveLog, frame: EventFrame, room: int
    ) -> None:
        """`room` is how many streams the process has the open files for."""
        self._store = store
        self._repository = repository
        self._log = log
        self._frame = frame
        self._room = room
        self._audiences: dict[str, _Audience] = {}
        self._streams = 0
        self._closing = False

    async def follow(self, game_id: str, after: int | None) -> AsyncGenerator[bytes | None, None]:
        """Yields the stream's bytes, and None when a heartbeat is due.

        Only the first step can refuse.
        """
        if not could_be_id(game_id):
            raise no_such_game()
        with self._registered(game_id) as (audience, wake):
            update = await self._update(audience, game_id, after)
            if isinstance(update, ServiceError):
                raise update
            seen: _Position | None = None
            woken = True
            # A store that fails within an event ends the stream. The client drops that event, and
            # asks for it again.
            with suppress(ServiceError):
                while not _ends_stream(update, seen):
                    if isinstance(update, _Update) and update.position != seen:
                        seen = update.position
                        async for part in self._log.parts(update.event):
                            yield part
                    elif not woken:
                        yield None
                    due = _due(update)
                    del update  # An idle stream must not keep its last event in memory.
                    if not await self._wait_for_change(wake, due):
                        return
                    woken = wake.is_set()
                    wake.clear()
                    update = await self._update(audience, game_id, seen.version if seen else after)

    def close(self) -> None:
        """End every stream, since the server waits for them before it stops."""
        self._closing = True
        for audience in self._audiences.values():
            audience.wake()

    async def _wait_for_change(self, wake: asyncio.Event, due: float) -> bool:
        """False once the server is stopping.

        A watcher also reads the game at each heartbeat, in case a notification was lost.
        """
        if not self._closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(due, _RETRY_SECONDS), HEARTBEAT_SECONDS)):
                    await wake.wait()
        return not self._closing

    @contextmanager
    def _registered(self, game_id: str) -> Iterator[tuple[_Audience, asyncio.Event]]:
        audience = self._audiences.get(game_id) or _Audience()
        most = min(MAX_STREAMS, self._room)
        if self._streams >= most or len(audience.wakes) >= MAX_STREAMS_PER_GAME:
            raise ServiceError("busy", "Too many event streams are open.", retry_after=5)
        if not audience.wakes:
            self._audiences[game_id] = audience
            self._store.listen(game_id, audience.wake)
        wake = asyncio.Event()
        audience.wakes.add(wake)
        self._streams += 1
        try:
            yield audience, wake
        finally:
            self._streams -= 1
            audience.wakes.remove(wake)
            if not audience.wakes:
                del self._audiences[game_id]
                self._store.stop_listening(game_id)

    async def _update(
        self, audience: _Audience, game_id: str, after: int | None
    ) -> _Update | ServiceError:
        """Watchers who stand at the same version share one read and one rendering."""
        fetches = audience.fetches
        if after not in fetches:
            fetches[after] = asyncio.create_task(self._fetch(game_id, after))
            fetches[after].add_done_callback(lambda _: fetches.pop(after))
        return await asyncio.shield(fetches[after])

    async def _fetch(self, game_id: str, after: int | None) -> _Update | ServiceError:
        try:
            snapshot = (await self._repository.load(game_id)).snapshot
            version = snapshot.game.version
            start = version if after is None else after
            event = await self._log.listing(snapshot, start, self._frame(snapshot))
        except ServiceError as error:
            return error  # Not raised, as every watcher may have gone by now.
        return _Update(_Position(version, hash(event.head)), snapshot.expires_at, event)
