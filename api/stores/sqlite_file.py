"""One SQLite file, held by this process alone and used from one thread off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TypeVar

from api.stores.base import store_full, store_unavailable
from api.stores.outage_log import OutageLog

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

_APPLICATION_ID = int.from_bytes(b"Ytze")
# Long enough for a server that is being restarted to let go of the file.
LOCK_WAIT_SECONDS = 2.0


class UnusableFileError(Exception):
    """Its message completes a sentence that begins with the file's path."""


class SqliteFile:
    def __init__(self, path: Path, schema: str) -> None:
        self._database = _open(path, schema)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._reads = OutageLog("Reading from")
        self._writes = OutageLog("Writing to")

    async def read(self, job: Job[T]) -> T:
        """Jobs run one at a time, in the order in which they were given."""
        return await self._run(job, self._reads)

    async def write(self, job: Job[T]) -> T:
        """Runs the job as one transaction."""

        def transaction(database: sqlite3.Connection) -> T:
            with database:
                return job(database)

        return await self._run(transaction, self._writes)

    async def close(self) -> None:
        await self.read(sqlite3.Connection.close)
        self._thread.shutdown()

    async def _run(self, job: Job[T], outage: OutageLog) -> T:
        loop = asyncio.get_running_loop()
        try:
            result = await loop.run_in_executor(self._thread, job, self._database)
        except sqlite3.DatabaseError as error:
            outage.failed(error)
            raise store_full() if _is(error, sqlite3.SQLITE_FULL) else store_unavailable() from None
        outage.ended()
        return result


def _open(path: Path, schema: str) -> sqlite3.Connection:
    try:
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # It will hold seeds and secrets.
        with ExitStack() as on_failure:
            database = sqlite3.connect(path, LOCK_WAIT_SECONDS, check_same_thread=False)
            on_failure.callback(database.close)
            _prepare(database, schema)
            on_failure.pop_all()
    except OSError as error:
        raise UnusableFileError(f"cannot be created: {error.strerror}") from None
    except (sqlite3.DatabaseError, ValueError) as error:
        if _is(error, sqlite3.SQLITE_BUSY):
            raise UnusableFileError(
                "is in use by another process. SQLite serves one; for more, use Redis"
            ) from None
        raise UnusableFileError(f"cannot be opened: {error}") from None
    return database


def _prepare(database: sqlite3.Connection, schema: str) -> None:
    # Watchers hear only of this process's commits, so no other process may use the file.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    [owner] = database.execute("PRAGMA application_id").fetchone()
    if owner != _APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise UnusableFileError("is the database of another program")
    database.executescript(
        f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        BEGIN EXCLUSIVE;
        {"" if owner == _APPLICATION_ID else f"PRAGMA application_id = {_APPLICATION_ID};"}
        {schema}
        COMMIT;
        """
    )


def _is(error: Exception, code: int) -> bool:
    return getattr(error, "sqlite_errorcode", None) == code
