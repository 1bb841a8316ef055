import pytest

from api.errors import ServiceError
from api.stores import memory
from api.stores.base import Commit
from api.stores.memory import MemoryStore

pytestmark = pytest.mark.anyio


@pytest.fixture
def set_clock(monkeypatch):
    monkeypatch.setattr(memory, "now_ms", lambda: 0)
    return lambda now: monkeypatch.setattr(memory, "now_ms", lambda: now)


async def test_room_is_made_only_by_expiry_and_a_move_puts_expiry_off(set_clock):
    store = MemoryStore(2)
    await store.commit(Commit("played", 0, b"", [], 10))
    await store.commit(Commit("idle", 0, b"", [], 11))
    await store.save_create_key("key", "idle", None, 99)
    await store.commit(Commit("played", 1, b"", [b"move"], 20))
    with pytest.raises(ServiceError, match="no room"):
        await store.commit(Commit("new", 0, b"", [], 21))
    set_clock(11)
    assert await store.commit(Commit("new", 0, b"", [], 21))
    assert await store.load("played")
    assert await store.game_of_create_key("key") is None


async def test_the_latest_thousand_simulations_are_kept(set_clock):
    store = MemoryStore(1)
    for number in range(1001):
        await store.save_simulation(str(number), b"result", 10)
    assert [await store.load_simulation(number) for number in "01"] == [None, b"result"]
    assert await store.commit(Commit("game", 0, b"", [], 10))


@pytest.mark.anyio
async def test_room_is_made_by_whichever_game_has_expired(monkeypatch):
    store = MemoryStore(max_games=2)

    async def commit(now, game_id, revision, expires_at):
        monkeypatch.setattr(memory, "now_ms", lambda: now)
        assert await store.commit(Commit(game_id, revision, b"", [], expires_at))

    await commit(0, "slow", 0, expires_at=1000)
    await commit(0, "quick", 0, expires_at=10)
    await commit(10, "renewed", 0, expires_at=20)
    await commit(10, "renewed", 1, expires_at=40)
    await commit(10, "slow", 1, expires_at=30)  # It has ended, so its turn no longer counts.
    await commit(30, "in place of slow", 0, expires_at=1000)
    await commit(40, "in place of renewed", 0, expires_at=1000)
    with pytest.raises(ServiceError, match="room"):
        await commit(40, "one too many", 0, expires_at=1000)
