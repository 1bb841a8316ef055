"""Finding the Redis server that holds a key: the only one, or a primary of a cluster."""

import asyncio
from contextlib import suppress
from typing import Any, Protocol

from redis import exceptions
from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.client import PubSub
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from api.stores.urls import kind_of, redis_options

REDIS_ERRORS = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_REDIRECTIONS = (exceptions.AskError, exceptions.MovedError, exceptions.TryAgainError)
_DISCOVERY_SECONDS = 1.0
# Reading the slots takes milliseconds of CPU, and in an outage every command asks for it.
_DISCOVERY_PAUSE_SECONDS = 0.1
# The link limits connections itself. The library would fail a command instead of queueing it.
_NO_LIMIT = 2**16

Command = tuple[str | bytes | int, ...]


class Nodes(Protocol):
    """Any call that awaits may raise one of `REDIS_ERRORS`. None sends a command twice."""

    sharded: bool

    def holder_of(self, key: str) -> str:
        """The name of the node last known to hold the key, or "" if none is known."""

    async def execute(self, key: str, command: Command) -> Any: ...

    async def memory_reports(self) -> list[dict[str, Any]]:
        """What each node answers to INFO memory."""

    def pubsub(self, node: str) -> PubSub:
        """A `PubSub` with its own pool, so that it takes no connection away from commands."""

    async def recover(self, node: str, error: Exception) -> None:
        """Act on a failed command, so that later ones reach the right node. It never waits long."""

    async def discover(self, suspect: str) -> None:
        """Learn which node holds what, asking the suspect last."""

    async def close(self) -> None: ...


def nodes_at(url: str) -> Nodes:
    options = redis_options(url)
    return Cluster(options) if kind_of(url) == "cluster" else SingleNode(options)


class SingleNode:
    sharded = False

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._pool = ConnectionPool(**options, max_connections=_NO_LIMIT)
        self._client = Redis.from_pool(self._pool)

    def holder_of(self, key: str) -> str:
        return "primary"

    async def execute(self, key: str, command: Command) -> Any:
        try:
            return await self._client.execute_command(*command)  # type: ignore[no-untyped-call]
        except _REDIRECTIONS:
            raise exceptions.ClusterError("It is a cluster: use redis+cluster://.") from None

    async def memory_reports(self) -> list[dict[str, Any]]:
        return [await self._client.info("memory")]

    def pubsub(self, node: str) -> PubSub:
        return PubSub(ConnectionPool(**self._options))

    async def recover(self, node: str, error: Exception) -> None:
        if isinstance(error, exceptions.ReadOnlyError):
            # A failover has made this server a replica. Reconnect to reach the new primary.
            await self._pool.disconnect(inuse_connections=False)

    async def discover(self, suspect: str) -> None:
        """The URL already names the only node."""

    async def close(self) -> None:
        await self._client.aclose()


class Cluster:
    sharded = True

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self._seed = (options["host"], options.get("port", 6379))
        arguments = dict(options)
        self._client = RedisCluster(
            ssl=arguments.pop("connection_class", None) is not None,
            # A repeat by the library would hide that the first try may have worked.
            retry=Retry(NoBackoff(), 0),
            require_full_coverage=False,
            max_connections=_NO_LIMIT,
            **arguments,
        )
        self._discovery: asyncio.Task[None] | None = None

    def holder_of(self, key: str) -> str:
        try:
            node = self._client.get_node_from_key(key)
        except exceptions.SlotNotCoveredError:
            return ""
        return node.name if node else ""

    async def execute(self, key: str, command: Command) -> Any:
        await self._client.initialize()
        node = self._client.get_node_from_key(key)
        assert node is not None
        try:
            return await node.execute_command(*command)
        except _REDIRECTIONS:
            return await self._follow_slot(node, command)

    async def memory_reports(self) -> list[dict[str, Any]]:
        await self._client.initialize()
        primaries = self._client.get_primaries()
        return [await self._client.info("memory", target_nodes=node) for node in primaries]

    def pubsub(self, node: str) -> PubSub:
        host, _, port = node.rpartition(":")
        options: dict[str, Any] = {**self._options, "host": host, "port": int(port)}
        return PubSub(ConnectionPool(**options))

    async def recover(self, node: str, error: Exception) -> None:
        if not isinstance(error, exceptions.OutOfMemoryError | exceptions.NoPermissionError):
            self._start_discovery(node)

    async def discover(self, suspect: str) -> None:
        await asyncio.shield(self._start_discovery(suspect))

    async def close(self) -> None:
        if self._discovery:
            self._discovery.cancel()
            await asyncio.wait([self._discovery])
        await self._client.aclose()

    async def _follow_slot(self, node: ClusterNode, command: Command) -> Any:
        """Sends a redirected command, which was not run, through the client's costlier routing."""
        try:
            return await self._client.execute_command(*command, target_nodes=node)
        except AttributeError as error:
            # The library knows only nodes that hold slots, and fails so when sent to any other.
            raise exceptions.ClusterError("A slot is moving to a primary that has none.") from error

    def _start_discovery(self, suspect: str) -> asyncio.Task[None]:
        if self._discovery is None or self._discovery.done():
            self._discovery = asyncio.create_task(self._read_slots(suspect))
        return self._discovery

    async def _read_slots(self, suspect: str) -> None:
        await asyncio.sleep(_DISCOVERY_PAUSE_SECONDS)
        # A failure needs no report, since the commands that then fail give their own.
        with suppress(*REDIS_ERRORS):
            async with asyncio.timeout(_DISCOVERY_SECONDS):
                await self._client.initialize()
                # The URL's node is asked too, in case every node has a new address.
                await self._client.nodes_manager.initialize([self._seed], suspect)
