"""A cache of endgame tables. A table that was made for one turn also serves the later ones."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, NamedTuple, Protocol, TypeVar

from cachetools import LRUCache

from domain.coach.box_scores import box_scores
from domain.coach.position import Position

_BYTES_BESIDE_A_TABLE = 2**16


class _Table(Protocol):
    @property
    def nbytes(self) -> int: ...

    def covers(self, position: Position) -> bool: ...


T = TypeVar("T", bound=_Table)


class _Key(NamedTuple):
    purpose: Hashable
    """The rules, and any goal."""
    filled: int
    """The cells that were filled when the table was made, as bits."""
    table_id: int


class EndgameCache(Generic[T]):
    """Drops the table that was used longest ago. Threads may share it."""

    def __init__(self, max_bytes: int) -> None:
        self._tables: LRUCache[_Key, T] = LRUCache(max_bytes, _size)
        self._lock = Lock()

    def find(self, position: Position, goal: Hashable = None) -> T | None:
        purpose, filled, _ = _key(position, goal)
        with self._lock:
            for key in reversed(list(self._tables)):
                is_candidate = not key.filled & ~filled and key.purpose == purpose
                if is_candidate and self._tables[key].covers(position):
                    return self._tables[key]
        return None

    def find_or_make(self, position: Position, make: Callable[[], T], goal: Hashable = None) -> T:
        table = self.find(position, goal)
        if table is None:
            table = make()
            with self._lock:
                if _size(table) <= self._tables.maxsize:
                    self._tables[_key(position, goal, id(table))] = table
        return table


def _key(position: Position, goal: Hashable, table_id: int = 0) -> _Key:
    rules = position.rules.essentials
    return _Key((goal, rules), box_scores(rules).bits(position.card.filled), table_id)


def _size(table: _Table) -> int:
    return table.nbytes + _BYTES_BESIDE_A_TABLE
