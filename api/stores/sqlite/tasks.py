"""The SQLite store's task queues."""

from collections.abc import Iterable
from functools import partial
from sqlite3 import Connection

from api.clock import now_ms
from api.stores.base import Leased, Task
from api.stores.sqlite.jobs import JobQueue

SCHEMA = """
CREATE TABLE IF NOT EXISTS tasks (
    queue TEXT NOT NULL,
    id TEXT PRIMARY KEY,
    game_id TEXT NOT NULL,
    first_due_at INTEGER NOT NULL,
    body BLOB NOT NULL,
    due_at INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS tasks_by_due_time ON tasks (queue, due_at);
"""


class SqliteTasks:
    def __init__(self, jobs: JobQueue) -> None:
        self._jobs = jobs

    async def lease(self, queue: str, limit: int, until: int) -> Leased:
        # Only one process has the file, so nobody else can lease between the read and the write.
        leased = await self._jobs.read(partial(_due, queue, limit))
        if leased.tasks:
            await self._jobs.maintain(partial(_reschedule, leased.tasks, until))
        return leased

    async def reschedule(self, task: Task, due_at: int) -> None:
        await self._jobs.maintain(partial(_reschedule, [task], due_at))

    async def remove(self, task: Task) -> None:
        await self._jobs.maintain(partial(_remove, task))


def add(task: Task, database: Connection) -> None:
    database.execute("INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?)", (*task, task.first_due_at))


def _due(queue: str, limit: int, database: Connection) -> Leased:
    query = """
        SELECT queue, id, game_id, first_due_at, body FROM tasks
        WHERE queue = ? AND due_at <= ? ORDER BY due_at LIMIT ?
    """
    tasks = [Task(*row) for row in database.execute(query, (queue, now_ms(), limit))]
    [(length,)] = database.execute("SELECT count(*) FROM tasks WHERE queue = ?", (queue,))
    return Leased(tasks, length)


def _reschedule(tasks: Iterable[Task], due_at: int, database: Connection) -> None:
    rows = [(due_at, task.id) for task in tasks]
    database.executemany("UPDATE tasks SET due_at = ? WHERE id = ?", rows)


def _remove(task: Task, database: Connection) -> None:
    database.execute("DELETE FROM tasks WHERE id = ?", (task.id,))
