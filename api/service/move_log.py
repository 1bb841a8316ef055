"""Reading a game's log: to list its moves, to undo one, or to replay them."""

import asyncio

from pydantic_core import to_json

from api.records.entries import decode_checkpoint, decode_move
from api.service import jobs
from api.service.receipts import Receipt
from api.service.repository import no_such_game
from api.service.snapshots import Loaded, Snapshot
from api.service.work_queue import WorkQueue
from api.stores.base import Store
from domain.game.history import History
from domain.game.state import Game

# A replay this short takes about a millisecond, too little to be worth queueing for.
_REPLAYED_IN_PLACE = 100
_PAGE = 250  # Moves to convert at a time, which is about a millisecond too.


class MoveLog:
    def __init__(self, store: Store, queue: WorkQueue) -> None:
        self._store = store
        self._queue = queue

    async def moves_json(self, snapshot: Snapshot, after: int) -> bytes:
        """The moves up to the snapshot as a JSON array. A long log lets other requests in."""
        pages: list[bytes] = []
        version = snapshot.game.version
        for start in range(after, version, _PAGE):
            if pages:
                await asyncio.sleep(0)
            pages.append(await self.page_json(snapshot.id, start, min(start + _PAGE, version)))
        return b"[%b]" % b",".join(pages)

    async def page_json(self, game_id: str, start: int, stop: int) -> bytes:
        """A few moves, parted by commas."""
        entries = await self.entries(game_id, start, stop)
        return b",".join([to_json(decode_move(entry)) for entry in entries])

    async def restore_checkpoint(self, game_id: str, history: History) -> None:
        """Give a history the one checkpoint that an undo would need."""
        if number := history.game.undoable:
            [entry] = await self.entries(game_id, number - 1, number)
            history.checkpoints[number] = decode_checkpoint(entry)

    async def as_it_was(self, loaded: Loaded, receipt: Receipt) -> Snapshot:
        game = await self.game_at(loaded.snapshot, receipt.version)
        return Snapshot(loaded.id, game, receipt.expires_at, receipt.deadline)

    async def game_at(self, snapshot: Snapshot, version: int) -> Game:
        setup = snapshot.game.setup
        if version == snapshot.game.version:
            return snapshot.game
        if version <= _REPLAYED_IN_PLACE:
            return jobs.replayed(setup, await self.entries(snapshot.id, 0, version))
        async with self._queue.turn():
            entries = await self.entries(snapshot.id, 0, version)
            return await self._queue.call(jobs.replayed, setup, entries)

    async def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        entries = await self._store.entries(game_id, start, stop)
        if len(entries) < stop - start:
            raise no_such_game()
        return entries
