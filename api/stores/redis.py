"""The durable store, on Redis or Valkey, shared by any number of servers."""

import secrets

from api.stores.base import Commit, Listener, Stored
from api.stores.redis_link import RedisLink
from api.stores.redis_subscriber import Subscriber

# A write is sent again if its reply is lost, so each script must be safe to run twice.
_COMMIT = """
local game, log = KEYS[1], KEYS[2]
local revision, operation, record, expires_at = unpack(ARGV, 1, 4)
local held = redis.call('HMGET', game, 'revision', 'operation')
if held[2] == operation then return 1 end
if (held[1] or '0') ~= revision then return 0 end
redis.call('HSET', game, 'revision', revision + 1, 'operation', operation, 'record', record)
for entry = 5, #ARGV do redis.call('RPUSH', log, ARGV[entry]) end
redis.call('PEXPIREAT', game, expires_at)
redis.call('PEXPIREAT', log, expires_at)
redis.pcall('PUBLISH', game, '')
return 1
"""
_DELETE = """
local revision = redis.call('HGET', KEYS[1], 'revision')
if revision and revision ~= ARGV[1] then return 0 end
redis.call('DEL', KEYS[1], KEYS[2])
redis.pcall('PUBLISH', KEYS[1], '')
return 1
"""
_CLAIM = """
local game_id, replacing, expires_at = unpack(ARGV)
local held = redis.call('GET', KEYS[1])
if held and held ~= replacing and held ~= game_id then return 0 end
redis.call('SET', KEYS[1], game_id, 'PXAT', expires_at)
return 1
"""


def _game_key(game_id: str) -> str:
    """The game's key and channel. The braces keep a game's keys in one Redis Cluster slot."""
    return f"yahtzee:game:{{{game_id}}}"


def _log_key(game_id: str) -> str:
    return f"{_game_key(game_id)}:log"


def _claim_key(key: str) -> str:
    return f"yahtzee:claim:{key}"


def _simulation_key(simulation_id: str) -> str:
    return f"yahtzee:simulation:{simulation_id}"


class RedisStore:
    def __init__(self, url: str) -> None:
        self._link = RedisLink(url)
        self._subscriber = Subscriber(self._link)

    async def load(self, game_id: str) -> Stored | None:
        revision, record = await self._link.read("HMGET", _game_key(game_id), "revision", "record")
        return None if record is None else Stored(int(revision), record)

    async def entries(self, game_id: str, start: int, stop: int) -> list[bytes]:
        if start >= stop:
            return []
        entries: list[bytes] = await self._link.read("LRANGE", _log_key(game_id), start, stop - 1)
        return entries

    async def commit(self, commit: Commit) -> bool:
        game_id, revision, record, entries, expires_at = commit
        keys = (_game_key(game_id), _log_key(game_id))
        operation = secrets.token_hex(8)
        return await self._link.write(
            "EVAL", _COMMIT, 2, *keys, revision, operation, record, expires_at, *entries
        )

    async def delete(self, game_id: str, revision: int) -> bool:
        keys = (_game_key(game_id), _log_key(game_id))
        return await self._link.write("EVAL", _DELETE, 2, *keys, revision)

    async def claimant(self, key: str) -> str | None:
        game_id: bytes | None = await self._link.read("GET", _claim_key(key))
        return None if game_id is None else game_id.decode()

    async def claim(self, key: str, game_id: str, replacing: str | None, expires_at: int) -> bool:
        return await self._link.write(
            "EVAL", _CLAIM, 1, _claim_key(key), game_id, replacing or "", expires_at
        )

    async def save_simulation(self, simulation_id: str, record: bytes, expires_at: int) -> None:
        await self._link.write("SET", _simulation_key(simulation_id), record, "PXAT", expires_at)

    async def load_simulation(self, simulation_id: str) -> bytes | None:
        record: bytes | None = await self._link.read("GET", _simulation_key(simulation_id))
        return record

    def listen(self, game_id: str, listener: Listener) -> None:
        self._subscriber.add(_game_key(game_id), listener)

    def stop_listening(self, game_id: str) -> None:
        self._subscriber.remove(_game_key(game_id))

    async def ping(self) -> None:
        await self._link.read("PING")

    async def close(self) -> None:
        await self._subscriber.close()
        await self._link.close()
