"""Reading a game's log: to list its moves, to undo one, or to replay them."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from api.records import codec
from api.service.receipts import Receipt
from api.service.repository import no_such_game
from api.service.snapshots import Loaded, Snapshot
from api.service.work_queue import WorkQueue
from api.stores.base import Store
from domain.game.history import History, replay
from domain.game.moves import Move

T = TypeVar("T")

# A replay this short takes about a millisecond, too little to be worth queueing for.
_REPLAYED_IN_PLACE = 100


class MoveLog:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._queue = WorkQueue()

    async def moves_json(self, snapshot: Snapshot, after: int) -> bytes:
        """The moves up to the snapshot as a JSON array, spliced unparsed since logs can be long."""
        entries = await self._entries(snapshot.id, after, snapshot.game.version)
        return b"[%b]" % b",".join(map(codec.move_json, entries))

    async def restore_checkpoint(self, game_id: str, history: History) -> None:
        """Give a history the one checkpoint that an undo would need."""
        if number := history.game.undoable:
            [entry] = await self._entries(game_id, number - 1, number)
            history.checkpoints[number] = codec.decode_checkpoint(entry)

    async def as_it_was(self, loaded: Loaded, receipt: Receipt) -> Snapshot:
        game = loaded.record.game
        if receipt.version != game.version:
            heavy = receipt.version > _REPLAYED_IN_PLACE
            game = await self.process(
                loaded.id, receipt.version, partial(replay, game.setup), heavy=heavy
            )
        return Snapshot(loaded.id, game, receipt.expires_at, receipt.deadline)

    async def process(
        self, game_id: str, version: int, work: Callable[[list[Move]], T], *, heavy: bool
    ) -> T:
        """The result of `work` on the moves up to that version."""
        entries = await self._entries(game_id, 0, version)

        def job() -> T:
            return work([codec.decode_move(entry) for entry in entries])

        return await self._queue.run(job) if heavy else job()

    async def _entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        entries = await self._store.entries(game_id, start, stop)
        if len(entries) < stop - start:
            raise no_such_game()
        return entries
