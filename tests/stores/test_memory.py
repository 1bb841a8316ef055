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
    await store.claim("key", "idle", None, 99)
    await store.commit(Commit("played", 1, b"", [b"move"], 20))
    with pytest.raises(ServiceError, match="no room"):
        await store.commit(Commit("new", 0, b"", [], 21))
    set_clock(11)
    assert await store.commit(Commit("new", 0, b"", [], 21))
    assert await store.load("played")
    assert await store.claimant("key") is None


async def test_the_latest_thousand_simulations_are_kept(set_clock):
    store = MemoryStore(1)
    for number in range(1001):
        await store.save_simulation(str(number), b"result", 10)
    assert [await store.load_simulation(number) for number in "01"] == [None, b"result"]
    assert await store.commit(Commit("game", 0, b"", [], 10))
