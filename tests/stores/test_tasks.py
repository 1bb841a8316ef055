"""What every store's task queues must do."""

import asyncio

import pytest

from api.clock import now_ms
from api.service.ids import new_id
from api.stores.base import NEVER, Commit, Task
from api.stores.opening import open_store
from api.stores.redis import tasks as redis_tasks

pytestmark = pytest.mark.anyio


@pytest.fixture
def queue():
    return new_id()


def new_task(queue, due_in=0, game_id=None):
    return Task(queue, new_id(), game_id or new_id(), now_ms() + due_in, b"\0\xff body")


async def commit(store, *tasks, revision=0):
    game = Commit(tasks[0].game_id, revision, b"record", [b"a", b"b"], NEVER, tasks=tasks)
    return await store.commit(game._replace(expires_at=now_ms() + 60_000))


async def test_tasks_are_leased_when_due_and_oldest_first(store, queue):
    later, second, first = (new_task(queue, due_in) for due_in in (60_000, -1000, -2000))
    for task in (later, second, first):
        await commit(store, task)
    assert await store.tasks.lease(queue, 0, NEVER) == ([], 3)
    assert await store.tasks.lease(queue, 1, NEVER) == ([first], 3)
    assert await store.tasks.lease(queue, 5, NEVER) == ([second], 3)
    assert await store.tasks.lease(new_id(), 5, NEVER) == ([], 0)


async def test_a_task_returns_until_it_is_removed_even_if_its_game_is_gone(store, queue):
    task = new_task(queue)
    await commit(store, task)
    await store.delete(task.game_id, 1)
    assert await store.tasks.lease(queue, 5, until=now_ms()) == ([task], 1)
    assert await store.tasks.lease(queue, 5, NEVER) == ([task], 1)
    await store.tasks.reschedule(task, now_ms())
    assert await store.tasks.lease(queue, 5, NEVER) == ([task], 1)
    await store.tasks.remove(task)
    await store.tasks.reschedule(task, now_ms())
    assert await store.tasks.lease(queue, 5, NEVER) == ([], 0)


async def test_only_a_commit_that_succeeds_queues_its_tasks(store, queue):
    game = new_id()
    won = [new_task(queue, due_in, game)._replace(body=b"x" * due_in) for due_in in (-1, 1)]
    assert await commit(store, *won)
    assert not await commit(store, new_task(queue, game_id=game))
    await asyncio.sleep(0.002)
    assert await store.tasks.lease(queue, 5, NEVER) == (won, 2)
    assert await store.entries(game, 0, 2) == [b"a", b"b"]


async def test_on_redis_an_entry_waits_for_its_commit_but_not_for_ever(redis, queue):
    store = open_store(redis.url, 0)
    slow, failed = new_task(queue), new_task(queue, -redis_tasks.ABANDONED_AFTER_MS - 1)
    for task in (slow, failed):
        await store.tasks.add_entry(task)
    assert await store.tasks.lease(queue, 5, NEVER) == ([], 2)
    # The commit's script arrives, long after its entry.
    await store._commands.write("", ("SET", redis_tasks.body_key(slow), slow.body))
    await asyncio.sleep((now_ms() - slow.first_due_at + 5) / 1000)
    assert await store.tasks.lease(queue, 5, NEVER) == ([slow], 1)
    await store.close()
