"""Opening the store that the settings name."""

import logging

from api.settings import Settings, SettingsError
from api.stores.base import Store
from api.stores.memory import MemoryStore
from api.stores.redis import RedisStore
from api.stores.sqlite import SqliteStore
from api.stores.sqlite_file import UnusableFileError
from api.stores.urls import kind_of, sqlite_path

log = logging.getLogger("yahtzee.store")


def open_store(settings: Settings) -> Store:
    """Raises `SettingsError` for a file that cannot be used. Redis is not contacted yet."""
    url = settings.store_url.get_secret_value()
    match kind_of(url):
        case "memory":
            log.info("Games are kept in memory, and forgotten when the server stops.")
            return MemoryStore(settings.max_records)
        case "sqlite":
            path = sqlite_path(url)
            try:
                store = SqliteStore(path)
            except UnusableFileError as error:
                raise SettingsError(f"YAHTZEE_STORE_URL: {path} {error}") from None
            log.info("Games are kept in %s.", path)
            return store
        case "redis" | "cluster":
            log.info("Games are kept in Redis.")
            return RedisStore(url)
