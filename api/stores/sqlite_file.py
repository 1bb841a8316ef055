"""Opens and locks a SQLite file, and runs jobs on it in batches, on one background thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from api.stores.base import OutageLog, UnusableStoreError, store_full, store_unavailable

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

_APPLICATION_ID = int.from_bytes(b"Ytze")
# Long enough for a server that is being restarted to release the file.
LOCK_WAIT_SECONDS = 2.0


class SqliteFile:
    def __init__(self, path: Path, schema: str) -> None:
        self._database = _open(path, schema)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite")
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._working: asyncio.Task[None] | None = None
        self._reads = OutageLog("Reading from")
        self._writes = OutageLog("Writing to")
        self._purges = OutageLog("Purging")

    async def read(self, job: Job[T]) -> T:
        """Jobs run in the order in which they were given, even if their caller is cancelled."""
        return await self._run(job, self._reads)

    async def write(self, job: Job[T]) -> T:
        """Returns once the job's changes are on disk. If it raises, they are rolled back."""
        return await self._run(job, self._writes)

    async def purge(self, job: Job[T]) -> T:
        """Like `write`, but logged apart: a purge can succeed on a full disk while writes fail."""
        return await self._run(job, self._purges)

    async def close(self) -> None:
        if self._working:
            await self._working
        await asyncio.get_running_loop().run_in_executor(self._thread, self._database.close)
        self._thread.shutdown()

    async def _run(self, job: Job[T], outage: OutageLog) -> T:
        done: asyncio.Future[T | Exception] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        self._working = self._working or asyncio.create_task(self._work())
        outcome = await done
        if isinstance(outcome, sqlite3.DatabaseError):
            outage.failed(outcome)
            raise store_full() if _has_code(outcome, sqlite3.SQLITE_FULL) else store_unavailable()
        if isinstance(outcome, Exception):
            raise outcome
        outage.ended()
        return outcome

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                jobs = [job for job, _ in batch]
                outcomes = await loop.run_in_executor(self._thread, self._outcomes, jobs)
                for (_, done), outcome in zip(batch, outcomes, strict=True):
                    if not done.cancelled():
                        done.set_result(outcome)
        finally:
            self._working = None

    def _outcomes(self, jobs: list[Job[Any]]) -> list[Any]:
        """Each job's result or exception. One transaction runs them all, with one disk sync."""
        try:
            with self._database:
                return [job(self._database) for job in jobs]
        except Exception as error:
            if len(jobs) == 1:
                return [error]
        # One job failed and the whole batch was rolled back. Rerun each alone, so only it fails.
        return [self._outcomes([job])[0] for job in jobs]


def _open(path: Path, schema: str) -> sqlite3.Connection:
    try:
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)  # It will hold seeds and secrets.
        with ExitStack() as on_failure:
            database = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, check_same_thread=False)
            on_failure.callback(database.close)
            _prepare(database, path, schema)
            on_failure.pop_all()
    except OSError as error:
        raise UnusableStoreError(f"{path} cannot be created: {error.strerror}") from None
    except (sqlite3.DatabaseError, ValueError) as error:
        if _has_code(error, sqlite3.SQLITE_BUSY):
            raise UnusableStoreError(
                f"{path} is in use by another process. SQLite serves one; for more, use Redis"
            ) from None
        raise UnusableStoreError(f"{path} cannot be opened: {error}") from None
    return database


def _prepare(database: sqlite3.Connection, path: Path, schema: str) -> None:
    # Listeners are told only of this process's commits, so no other process may use the file.
    database.execute("PRAGMA locking_mode = EXCLUSIVE")
    [owner] = database.execute("PRAGMA application_id").fetchone()
    if owner != _APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise UnusableStoreError(f"{path} is the database of another program")
    database.executescript(
        f"""
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = FULL;
        BEGIN EXCLUSIVE;
        {"" if owner == _APPLICATION_ID else f"PRAGMA application_id = {_APPLICATION_ID};"}
        {schema}
        COMMIT;
        """
    )


def _has_code(error: Exception, code: int) -> bool:
    return getattr(error, "sqlite_errorcode", None) == code
