"""Live updates. A watcher holds only the version it has seen, so a slow one queues nothing."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property

from api.clock import now_ms
from api.errors import ServiceError
from api.service.move_log import MoveLog
from api.service.repository import Repository
from api.service.snapshots import Snapshot
from api.stores.base import Store

MAX_STREAMS_PER_GAME = 200
MAX_STREAMS = 10_000
HEARTBEAT_SECONDS = 15.0
_RETRY_SECONDS = 0.5

Render = Callable[[Snapshot, bytes], bytes]


@dataclass
class Update:
    snapshot: Snapshot
    moves_json: bytes
    render: Render

    @property
    def version(self) -> int:
        return self.snapshot.game.version

    @cached_property
    def message(self) -> bytes:
        return self.render(self.snapshot, self.moves_json)


class _Audience:
    """The watchers of one game in this process."""

    def __init__(self) -> None:
        self.wakes: set[asyncio.Event] = set()
        self.fetches: dict[int | None, asyncio.Task[Update | ServiceError]] = {}

    def wake(self) -> None:
        self.fetches = {}  # A read already under way may have missed the change.
        for wake in self.wakes:
            wake.set()


class Watching:
    def __init__(self, store: Store, repository: Repository, log: MoveLog, render: Render) -> None:
        self._store = store
        self._repository = repository
        self._log = log
        self._render = render
        self._audiences: dict[str, _Audience] = {}
        self._streams = 0
        self._closing = False

    async def follow(self, game_id: str, after: int | None) -> AsyncGenerator[bytes | None, None]:
        """Yields each message, and None when a heartbeat is due. Only the first step can refuse."""
        with self._registered(game_id) as (audience, wake):
            update = await self._update(audience, game_id, after)
            if isinstance(update, ServiceError):
                raise update
            version = update.version
            yield update.message
            while await self._wait_for_change(wake, update):
                woken = wake.is_set()
                wake.clear()
                update = await self._update(audience, game_id, version)
                if isinstance(update, ServiceError):
                    if update.code == "not_found":
                        return
                elif update.version < version:
                    return  # The store lost moves. Reconnecting brings the game as it now is.
                elif update.version > version:
                    version = update.version
                    yield update.message
                    continue
                if not woken:
                    yield None

    def close(self) -> None:
        """End every stream, since the server waits for them before it stops."""
        self._closing = True
        for audience in self._audiences.values():
            audience.wake()

    async def _wait_for_change(self, wake: asyncio.Event, last: Update | ServiceError) -> bool:
        """False once the server is stopping.

        A watcher also reads the game at each heartbeat, in case a notification was lost.
        """
        due = 0 if isinstance(last, ServiceError) else (last.snapshot.expires_at - now_ms()) / 1000
        if not self._closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(max(due, _RETRY_SECONDS), HEARTBEAT_SECONDS)):
                    await wake.wait()
        return not self._closing

    @contextmanager
    def _registered(self, game_id: str) -> Iterator[tuple[_Audience, asyncio.Event]]:
        audience = self._audiences.get(game_id) or _Audience()
        if self._streams >= MAX_STREAMS or len(audience.wakes) >= MAX_STREAMS_PER_GAME:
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
    ) -> Update | ServiceError:
        """Watchers who stand at the same version share one read and one rendering."""
        fetches = audience.fetches
        if after not in fetches:
            fetches[after] = asyncio.create_task(self._fetch(game_id, after))
            fetches[after].add_done_callback(lambda _: fetches.pop(after))
        return await asyncio.shield(fetches[after])

    async def _fetch(self, game_id: str, after: int | None) -> Update | ServiceError:
        try:
            snapshot = (await self._repository.load(game_id)).snapshot
            version = snapshot.game.version
            moves = await self._log.moves_json(snapshot, version if after is None else after)
        except ServiceError as error:
            return error  # Not raised, as every watcher may have gone by now.
        return Update(snapshot, moves, self._render)
