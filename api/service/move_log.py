"""Reading a game's log: to list its moves, to undo one, or to replay them."""

import asyncio
from collections.abc import AsyncGenerator
from typing import NamedTuple

from pydantic_core import to_json

from api.records.entries import decode_checkpoint, decode_move
from api.service import jobs
from api.service.receipts import Receipt
from api.service.repository import no_such_game
from api.service.snapshots import Loaded, Snapshot
from api.service.work_queue import WorkQueue
from api.stores.base import Store
from domain.game.history import History
from domain.game.reducer import opening
from domain.game.state import Game

MOVES_HELD = 250
"""The most moves that one reader holds at once. Converting them takes a few milliseconds."""
# Enough for twelve players under any rules with a coach, so that their retries never queue.
_REPLAYED_IN_PLACE = 1250
_REPLAYED_AT_ONCE = 100  # About a millisecond, and then other requests get their turn.


class Listing(NamedTuple):
    """A text with a JSON array of moves in it. The array's earlier moves are still in the store."""

    game_id: str
    head: bytes
    backlog: range
    """The log entries that belong between `head` and `tail`."""
    tail: bytes


class MoveLog:
    def __init__(self, store: Store, queue: WorkQueue) -> None:
        self._store = store
        self._queue = queue

    async def listing(self, snapshot: Snapshot, after: int, frame: tuple[bytes, bytes]) -> Listing:
        """The moves up to the snapshot, as an array between the two parts of `frame`.

        It reads the latest moves at once, so a log that has been lost is refused here.
        """
        version = snapshot.game.version
        backlog = range(after, max(after, version - MOVES_HELD))
        latest = await self._json(snapshot.id, backlog.stop, version)
        return Listing(snapshot.id, frame[0] + b"[", backlog, b"%b]%b" % (latest, frame[1]))

    async def parts(self, listing: Listing) -> AsyncGenerator[bytes, None]:
        """Reads a backlog only as fast as the client takes it, so a stalled one holds little."""
        game_id, head, backlog, tail = listing
        if not backlog:
            yield head + tail
            return
        yield head
        for start in backlog[::MOVES_HELD]:
            yield await self._json(game_id, start, min(start + MOVES_HELD, backlog.stop)) + b","
            await asyncio.sleep(0)  # Neither the memory store nor a fast reader ever gives way.
        yield tail

    async def restore_checkpoint(self, game_id: str, history: History) -> None:
        """Give a history the one checkpoint that an undo would need."""
        if number := history.game.undoable:
            [entry] = await self.entries(game_id, number - 1, number)
            history.checkpoints[number] = decode_checkpoint(entry)

    async def require_whole(self, snapshot: Snapshot) -> None:
        version = snapshot.game.version
        await self.entries(snapshot.id, max(version - 1, 0), version)

    async def as_it_was(self, loaded: Loaded, receipt: Receipt) -> Snapshot:
        game = await self.game_at(loaded.snapshot, receipt.version)
        return Snapshot(loaded.id, game, receipt.expires_at, receipt.deadline)

    async def game_at(self, snapshot: Snapshot, version: int) -> Game:
        if version == snapshot.game.version:
            return snapshot.game
        if version <= _REPLAYED_IN_PLACE:
            return await self._replayed_in_place(snapshot, version)
        async with self._queue.turn():
            entries = await self.entries(snapshot.id, 0, version)
            return await self._queue.call(jobs.replayed, snapshot.game.setup, entries)

    async def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        entries = await self._store.entries(game_id, start, stop)
        if len(entries) < stop - start:
            raise no_such_game()
        return entries

    async def _json(self, game_id: str, start: int, stop: int) -> bytes:
        """A few moves, parted by commas."""
        entries = await self.entries(game_id, start, stop)
        return b",".join([to_json(decode_move(entry)) for entry in entries])

    async def _replayed_in_place(self, snapshot: Snapshot, version: int) -> Game:
        history = History(opening(snapshot.game.setup))
        for start in range(0, version, _REPLAYED_AT_ONCE):
            stop = min(start + _REPLAYED_AT_ONCE, version)
            for entry in await self.entries(snapshot.id, start, stop):
                history.add(decode_move(entry))
            await asyncio.sleep(0)
        return history.game
