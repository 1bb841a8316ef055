"""A Redis Cluster of three primaries on loopback. The benchmarks use it too."""

from contextlib import ExitStack
from typing import Any, Self

import redis
from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from tests.support.processes import Redis, free_port, wait_until

PRIMARIES = 3


class Node(Redis):
    def __init__(self, *options: str) -> None:
        self.bus_port = free_port()
        super().__init__(
            *("--cluster-enabled", "yes", "--cluster-port", str(self.bus_port)),
            *("--repl-diskless-sync-delay", "0", "--cluster-replica-validity-factor", "0"),
            *("--cluster-allow-replica-migration", "no"),
            *options,
        )

    def call(self, *command: object) -> Any:
        with redis.Redis.from_url(self.url, protocol=2, socket_timeout=30) as client:
            return client.execute_command(*command)  # type: ignore[no-untyped-call]

    @property
    def id(self) -> str:
        return str(self.call("CLUSTER", "MYID").decode())


class Cluster:
    """`options` go to every node. With replicas, `replicas[n]` follows `primaries[n]`."""

    def __init__(self, *options: str, replicas: int = 1) -> None:
        self._options = options
        self._count = PRIMARIES * (1 + replicas)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.nodes = [stack.enter_context(Node(*self._options)) for _ in range(self._count)]
            self.primaries, self.replicas = self.nodes[:PRIMARIES], self.nodes[PRIMARIES:]
            self.url = f"redis+cluster://127.0.0.1:{self.nodes[0].port}"
            self._form()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def slot_of(self, game_id: str) -> int:
        return key_slot(game_id.encode())

    def holder_of(self, slot: int) -> Node:
        ranges = self.nodes[-1].call("CLUSTER", "SLOTS")
        [port] = [primary[1] for first, last, primary, *_ in ranges if first <= slot <= last]
        return next(node for node in self.nodes if node.port == port)

    def begin_move(self, slot: int, source: Node, target: Node) -> None:
        target.call("CLUSTER", "SETSLOT", slot, "IMPORTING", source.id)
        source.call("CLUSTER", "SETSLOT", slot, "MIGRATING", target.id)

    def move_one_key(self, slot: int, source: Node, target: Node) -> bool:
        """False if none is left. Moving keys singly leaves a game split between the two nodes."""
        keys = source.call("CLUSTER", "GETKEYSINSLOT", slot, 1)
        for key in keys:
            source.call("MIGRATE", "127.0.0.1", target.port, key, 0, 30_000)
        return bool(keys)

    def finish_move(self, slot: int, source: Node, target: Node) -> None:
        while self.move_one_key(slot, source, target):
            pass
        for node in dict.fromkeys([target, source, *self.primaries]):
            node.call("CLUSTER", "SETSLOT", slot, "NODE", target.id)
        wait_until(lambda: self.holder_of(slot) is target)

    def _form(self) -> None:
        for number, node in enumerate(self.nodes):
            node.call("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        for number, node in enumerate(self.primaries):
            first, stop = (REDIS_CLUSTER_HASH_SLOTS * n // PRIMARIES for n in (number, number + 1))
            node.call("CLUSTER", "ADDSLOTSRANGE", first, stop - 1)
        for number, node in enumerate(self.nodes):
            for other in self.nodes[:number]:
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port)
        wait_until(lambda: all(map(self._is_up, self.nodes)))
        for replica, primary in zip(self.replicas, self.primaries, strict=False):
            replica.call("CLUSTER", "REPLICATE", primary.id)
        wait_until(lambda: all(map(self._knows_the_replicas, self.nodes)))
        wait_until(lambda: all(node.call("ROLE")[3] == b"connected" for node in self.replicas))

    def _is_up(self, node: Node) -> bool:
        is_up = b"cluster_state:ok" in node.call("CLUSTER", "INFO")
        return is_up and b"handshake" not in node.call("CLUSTER", "NODES")

    def _knows_the_replicas(self, node: Node) -> bool:
        return bool(node.call("CLUSTER", "NODES").count(b"slave") == len(self.replicas))
