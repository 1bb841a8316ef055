"""Games in and out of a store."""

from collections import OrderedDict

from api.errors import ServiceError
from api.records import codec
from api.records.codec import GameRecord
from api.records.entries import encode_entries
from api.service.ids import could_be_id
from api.service.snapshots import Loaded
from api.stores.base import Commit, Store
from domain.game.history import History

_REMEMBERED_WRITES = 500


def no_such_game() -> ServiceError:
    return ServiceError("not_found", "There is no such game. It may have expired or been deleted.")


class Repository:
    def __init__(self, store: Store) -> None:
        self._store = store
        # The latest writes, so that a record that comes back unchanged need not be decoded.
        self._written: OrderedDict[str, tuple[bytes, GameRecord]] = OrderedDict()

    async def find(self, game_id: str) -> Loaded | None:
        stored = await self._store.load(game_id) if could_be_id(game_id) else None
        if stored is None:
            return None
        data, record = self._written.get(game_id, (None, None))
        if record is None or data != stored.record:
            record = codec.decode_game(stored.record)
        return Loaded(game_id, stored.revision, record)

    async def load(self, game_id: str) -> Loaded:
        loaded = await self.find(game_id)
        if loaded is None:
            raise no_such_game()
        return loaded

    async def save(self, changed: Loaded, history: History) -> bool:
        """Commit a new record and the moves to it, unless the game has left `changed.revision`."""
        game_id, revision, record = changed
        data, entries = codec.encode_game(record), encode_entries(history)
        self._written[game_id] = (data, record)
        self._written.move_to_end(game_id)
        if len(self._written) > _REMEMBERED_WRITES:
            self._written.popitem(last=False)
        logged = record.game.version - len(entries)
        return await self._store.commit(
            Commit(game_id, revision, data, entries, record.expires_at, logged)
        )

    async def delete(self, loaded: Loaded) -> bool:
        return await self._store.delete(loaded.id, loaded.revision)
