"""Games in and out of a store."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from api.errors import ServiceError
from api.service import records
from api.service.ids import could_be_id
from api.service.limits import Lane
from api.service.receipts import Receipt
from api.service.records import GameRecord
from api.stores.base import Commit, Store
from domain.game.history import History, replay
from domain.game.moves import Move
from domain.game.state import Game

T = TypeVar("T")

# A replay this short takes about a millisecond, too little to be worth queueing for.
_REPLAYED_IN_PLACE = 100
_REMEMBERED_WRITES = 500


class Snapshot(NamedTuple):
    """All that an answer shows of a game."""

    id: str
    game: Game
    expires_at: int
    deadline: int | None

    def receipt(self, request: str, *, created: bool = False) -> str:
        return Receipt(request, self.game.version, self.expires_at, self.deadline, created).pack()


class Loaded(NamedTuple):
    id: str
    revision: int
    record: GameRecord

    @property
    def snapshot(self) -> Snapshot:
        record = self.record
        return Snapshot(self.id, record.game, record.expires_at, record.deadline)


def _no_such_game() -> ServiceError:
    return ServiceError("not_found", "There is no such game. It may have expired or been deleted.")


class Repository:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lane = Lane()
        # Spares decoding a record that the store hands back byte for byte as it was written.
        self._written: OrderedDict[str, tuple[bytes, GameRecord]] = OrderedDict()

    async def find(self, game_id: str) -> Loaded | None:
        stored = await self._store.load(game_id) if could_be_id(game_id) else None
        if stored is None:
            return None
        data, record = self._written.get(game_id, (None, None))
        if record is None or data != stored.record:
            record = records.decode(GameRecord, stored.record)
        return Loaded(game_id, stored.revision, record)

    async def load(self, game_id: str) -> Loaded:
        loaded = await self.find(game_id)
        if loaded is None:
            raise _no_such_game()
        return loaded

    async def save(self, changed: Loaded, history: History) -> bool:
        """Commit a new record and the moves to it, unless the game has left `changed.revision`."""
        game_id, revision, record = changed
        data, entries = records.encode(record), records.encode_entries(history)
        self._written[game_id] = (data, record)
        self._written.move_to_end(game_id)
        if len(self._written) > _REMEMBERED_WRITES:
            self._written.popitem(last=False)
        return await self._store.commit(Commit(game_id, revision, data, entries, record.expires_at))

    async def delete(self, loaded: Loaded) -> bool:
        return await self._store.delete(loaded.id, loaded.revision)

    async def moves_json(self, snapshot: Snapshot, after: int) -> bytes:
        """The moves up to the snapshot as a JSON array, spliced unparsed since logs can be long."""
        entries = await self._entries(snapshot.id, after, snapshot.game.version)
        return b"[%b]" % b",".join(map(records.move_json, entries))

    async def restore_checkpoint(self, game_id: str, history: History) -> None:
        """Give a history the one checkpoint that an undo would need."""
        if number := history.game.undoable:
            [entry] = await self._entries(game_id, number - 1, number)
            history.checkpoints[number] = records.decode_checkpoint(entry)

    async def as_it_was(self, loaded: Loaded, receipt: Receipt) -> Snapshot:
        game = loaded.record.game
        if receipt.version != game.version:
            setup = game.setup
            game = await self.from_log(
                loaded.id,
                receipt.version,
                lambda moves: replay(setup, moves),
                heavy=receipt.version > _REPLAYED_IN_PLACE,
            )
        return Snapshot(loaded.id, game, receipt.expires_at, receipt.deadline)

    async def from_log(
        self, game_id: str, version: int, work: Callable[[list[Move]], T], *, heavy: bool
    ) -> T:
        entries = await self._entries(game_id, 0, version)

        def job() -> T:
            return work([records.decode_move(entry) for entry in entries])

        return await self._lane.run(job) if heavy else job()

    async def _entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        entries = await self._store.entries(game_id, start, stop)
        if len(entries) < stop - start:
            raise _no_such_game()
        return entries
