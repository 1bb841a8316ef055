"""The default store: one process, forgotten on restart. No write awaits, so each is atomic."""

import heapq
from array import array
from collections import OrderedDict
from itertools import pairwise

from api.clock import now_ms
from api.errors import damaged_game
from api.stores.base import Commit, Listener, Stored, store_full
from api.stores.logs import read_in_pages

MAX_SIMULATIONS = 1000
# More than one, so that sweeping outruns creation; few, so that no request pays for a backlog.
_SWEPT_PER_CREATE = 8


class _Slot:
    """One game. Flat buffers keep it small and give the garbage collector nothing to walk."""

    __slots__ = ("claim", "expires_at", "log", "offsets", "record", "revision")

    def __init__(self) -> None:
        self.revision = 0
        self.record = b""
        self.log = bytearray()
        self.offsets = array("I", [0])
        self.expires_at = 0
        self.claim: str | None = None


class MemoryStore:
    def __init__(self, max_games: int) -> None:
        self._max_games = max_games
        self._games: dict[str, _Slot] = {}
        self._checks: list[tuple[int, str]] = []
        """A heap of when to look at each game, which is never later than it expires."""
        self._claims: dict[str, tuple[str, int]] = {}
        self._simulations: OrderedDict[str, tuple[bytes, int]] = OrderedDict()
        self._listeners: dict[str, Listener] = {}

    def start(self) -> None:
        """Expired games are swept as new ones are made, not in the background."""

    async def load(self, game_id: str) -> Stored | None:
        slot = self._live(game_id)
        return None if slot is None else Stored(slot.revision, slot.record)

    async def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        return await read_in_pages(self, self._page, game_id, start, stop)

    async def commit(self, commit: Commit) -> bool:
        game_id = commit.game_id
        slot = self._live(game_id)
        if commit.revision != (0 if slot is None else slot.revision):
            return False
        if commit.logged > (0 if slot is None else len(slot.offsets) - 1):
            raise damaged_game()
        if slot is None:
            self._make_room()
            slot = self._games[game_id] = _Slot()
        slot.revision += 1
        slot.record = commit.record
        for entry in commit.entries:
            slot.log += entry
            slot.offsets.append(len(slot.log))
        if slot.revision == 1 or commit.expires_at < slot.expires_at:
            self._check_at(commit.expires_at, game_id)
        slot.expires_at = commit.expires_at
        self._notify(game_id)
        return True

    async def delete(self, game_id: str, revision: int) -> bool:
        if slot := self._live(game_id):
            if slot.revision != revision:
                return False
            self._remove(game_id)
            self._notify(game_id)
        return True

    async def game_of_create_key(self, key: str) -> str | None:
        return self._claimant(key)

    async def save_create_key(
        self, key: str, game_id: str, replacing: str | None, expires_at: int
    ) -> bool:
        if self._claimant(key) not in (None, replacing):
            return False
        # A claim goes when its game does, so the capacity bounds the claims too.
        if slot := self._live(game_id):
            slot.claim = key
            self._claims[key] = (game_id, expires_at)
        return True

    async def save_simulation(self, simulation_id: str, record: bytes, expires_at: int) -> None:
        self._simulations[simulation_id] = (record, expires_at)
        if len(self._simulations) > MAX_SIMULATIONS:
            self._simulations.popitem(last=False)

    async def load_simulation(self, simulation_id: str) -> bytes | None:
        record, expires_at = self._simulations.get(simulation_id, (None, 0))
        return record if expires_at > now_ms() else None

    def listen(self, game_id: str, listener: Listener) -> None:
        self._listeners[game_id] = listener

    def stop_listening(self, game_id: str) -> None:
        del self._listeners[game_id]

    async def ping(self) -> None:
        """Memory always answers."""

    async def close(self) -> None:
        """Memory holds no connection."""

    async def _page(self, game_id: str, start: int, stop: int) -> list[bytes]:
        slot = self._live(game_id)
        if slot is None:
            return []
        return [bytes(slot.log[a:b]) for a, b in pairwise(slot.offsets[start : stop + 1])]

    def _live(self, game_id: str) -> _Slot | None:
        slot = self._games.get(game_id)
        if slot is not None and slot.expires_at <= now_ms():
            self._remove(game_id)
            return None
        return slot

    def _claimant(self, key: str) -> str | None:
        game_id, expires_at = self._claims.get(key, (None, 0))
        return game_id if expires_at > now_ms() else None

    def _check_at(self, time: int, game_id: str) -> None:
        if len(self._checks) > 2 * len(self._games):  # Most are for games that have gone.
            self._checks = sorted((slot.expires_at, key) for key, slot in self._games.items())
        heapq.heappush(self._checks, (time, game_id))

    def _make_room(self) -> None:
        checks, swept = self._checks, 0
        while checks and checks[0][0] <= now_ms():
            if swept >= _SWEPT_PER_CREATE and len(self._games) < self._max_games:
                break
            swept += 1
            game_id = heapq.heappop(checks)[1]
            if slot := self._live(game_id):
                heapq.heappush(checks, (slot.expires_at, game_id))
        if len(self._games) >= self._max_games:
            raise store_full("The server has no room for another game.")

    def _remove(self, game_id: str) -> None:
        key = self._games.pop(game_id).claim
        if key is not None and self._claims.get(key, (None,))[0] == game_id:
            del self._claims[key]

    def _notify(self, game_id: str) -> None:
        if listener := self._listeners.get(game_id):
            listener()
