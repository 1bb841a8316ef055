"""Tells this process when a game that it is watching changes, over one connection to each node."""

import asyncio
from collections import defaultdict
from collections.abc import Coroutine, Iterable
from functools import partial

from api.stores.base import Listener
from api.stores.outage_log import OutageLog
from api.stores.redis.feed import Feed
from api.stores.redis.nodes import Nodes

RECONNECT_SECONDS = 0.25


class Subscriber:
    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes
        self._outages: defaultdict[str, OutageLog] = defaultdict(partial(OutageLog, "Listening to"))
        self._listeners: dict[str, Listener] = {}
        self._feeds: dict[str, Feed] = {}
        self._lost: set[str] = set()
        """Channels that no feed has, and that wait to be placed again."""
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, channel: str, listener: Listener) -> None:
        self._listeners[channel] = listener
        self._place([channel])

    def remove(self, channel: str) -> None:
        del self._listeners[channel]
        self._lost.discard(channel)
        for feed in self._feeds.values():
            feed.discard(channel)

    async def close(self) -> None:
        # A feed that fails as it is cancelled starts another task.
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)
        self._feeds.clear()
        self._lost.clear()

    def _place(self, channels: Iterable[str]) -> None:
        unplaced = set()
        for channel in channels:
            if node := self._nodes.holder_of(channel):
                (self._feeds.get(node) or self._open_feed(node)).add(channel)
            else:
                unplaced.add(channel)
        self._lose("", unplaced)

    def _open_feed(self, node: str) -> Feed:
        feed = self._feeds[node] = Feed(
            self._nodes.pubsub(node),
            sharded=self._nodes.sharded,
            on_news=partial(self._notify, node),
            on_moved=partial(self._lose, node),
        )
        self._start(self._run_feed(node, feed))
        return feed

    async def _run_feed(self, node: str, feed: Feed) -> None:
        try:
            await feed.run()
        except Exception as error:  # Subscribe again after any error, or watchers would miss moves.
            self._outages[node].failed(error)
            del self._feeds[node]
            self._lose(node, feed.channels)

    def _lose(self, node: str, channels: set[str]) -> None:
        if channels and not self._lost:
            self._start(self._place_again(node))
        self._lost |= channels

    async def _place_again(self, suspect: str) -> None:
        await asyncio.sleep(RECONNECT_SECONDS)
        await self._nodes.discover(suspect)
        lost, self._lost = self._lost, set()
        self._place(lost)

    def _notify(self, node: str, channel: str) -> None:
        self._outages[node].ended()
        if listener := self._listeners.get(channel):
            listener()

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
