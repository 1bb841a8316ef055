"""The memory store's task queues."""

import heapq
from collections import defaultdict

from api.clock import now_ms
from api.stores.base import Leased, Task


class MemoryTasks:
    def __init__(self) -> None:
        self._due_at: defaultdict[str, dict[Task, int]] = defaultdict(dict)
        self._heaps: defaultdict[str, list[tuple[int, Task]]] = defaultdict(list)
        """(time, task) pairs. A pair whose time is no longer the task's is skipped."""

    def add(self, task: Task, due_at: int) -> None:
        self._due_at[task.queue][task] = due_at
        heapq.heappush(self._heaps[task.queue], (due_at, task))

    async def lease(self, queue: str, limit: int, until: int) -> Leased:
        due_at, heap, now = self._due_at[queue], self._heaps[queue], now_ms()
        tasks: list[Task] = []
        while heap and heap[0][0] <= now and len(tasks) < limit:
            time, task = heapq.heappop(heap)
            if due_at.get(task) == time:
                del due_at[task]
                tasks.append(task)
        for task in tasks:
            self.add(task, until)
        return Leased(tasks, len(due_at))

    async def reschedule(self, task: Task, due_at: int) -> None:
        if task in self._due_at[task.queue]:
            self.add(task, due_at)

    async def remove(self, task: Task) -> None:
        self._due_at[task.queue].pop(task, None)
