"""Opening the store that a URL names."""

from api.stores.base import DurableStore, Store, UnusableStoreError, log
from api.stores.memory import MemoryStore
from api.stores.redis.store import RedisStore
from api.stores.sqlite.store import SqliteStore
from api.stores.urls import kind_of, sqlite_path


def open_store(url: str, max_games_in_memory: int) -> Store:
    """Raises `UnusableStoreError` for a file that cannot be used. Redis is not contacted yet."""
    match kind_of(url):
        case "memory":
            log.info("Games are kept in memory, and forgotten when the server stops.")
            return MemoryStore(max_games_in_memory)
        case "sqlite":
            path = sqlite_path(url)
            store = SqliteStore(path)
            log.info("Games are kept in %s.", path)
            return store
        case "redis" | "cluster":
            log.info("Games are kept in Redis.")
            return RedisStore(url)


def open_durable_store(url: str, *, read_only: bool) -> DurableStore:
    """For export and import. A SQLite file that a server is using can be opened `read_only`."""
    match kind_of(url):
        case "memory":
            raise UnusableStoreError(
                "the memory store exists only inside a running server, so no other process can "
                "reach its games. Name a SQLite file or Redis"
            )
        case "sqlite":
            return SqliteStore(sqlite_path(url), read_only=read_only)
        case "redis" | "cluster":
            return RedisStore(url)
