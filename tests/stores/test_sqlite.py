"""What only the SQLite store has: a file, a disk that can fill, and a purge."""

import asyncio
import resource
import sqlite3
import stat
import subprocess
from contextlib import closing

import pytest

from api import create_app
from api.clock import now_ms
from api.settings import SettingsError
from api.stores import sqlite
from api.stores.base import Commit, Stored
from api.stores.sqlite import SqliteStore
from tests.support.client import Client, new_key, ok
from tests.support.processes import COMMAND, Server, environment
from tests.support.serving import serving

LATER = 2**50


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
async def store(path):
    opened = SqliteStore(path)
    yield opened
    await opened.close()


def run_sql(store, statement):
    return store._file.write(lambda database: database.execute(statement).fetchall())


def test_games_and_keys_outlive_the_server_in_one_private_file(path):
    url, key = f"sqlite:///{path}", new_key()
    with serving(store_url=url) as address, Client(address) as api:
        created = ok(api.post("/v1/games", headers=key), 201)
        game = api.new_game()
        played = game.play_turn()
        assert {stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()} == {0o600}
        assert path.with_name("games.db-wal").exists()
    assert list(path.parent.iterdir()) == [path]
    with serving(store_url=url) as address, Client(address) as api:
        assert game.via(api).read() == played
        assert ok(api.post("/v1/games", headers=key), 201) == created


def test_a_second_process_is_rejected_in_one_line(serve, path):
    settings = {"store_url": f"sqlite:///{path}"}
    with serving(**settings):
        pass  # The file must be locked even by a server that had no tables to create.
    api = serve(**settings)
    second = subprocess.run(
        [COMMAND, "--port", "0"], env=environment(settings), capture_output=True, timeout=60
    )
    [line] = second.stderr.decode().splitlines()
    assert (second.returncode, f"{path} is in use by another process" in line) == (2, True)
    assert api.new_game().do("roll")["version"] == 1


def test_a_file_that_cannot_be_used_is_named_and_left_alone(tmp_path):
    (tmp_path / "text").write_text("These are notes, and no database.")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE games (title)")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for name, cause in {
        "text": "not a database",
        "other": "another program",
        "missing/games.db": "No such file",
        "": "cannot be opened",
    }.items():
        with pytest.raises(SettingsError, match=f"^YAHTZEE_STORE_URL: {tmp_path / name} .*{cause}"):
            create_app(store_url=f"sqlite:///{tmp_path / name}")
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


@pytest.mark.anyio
async def test_a_full_disk_rejects_only_the_writes_that_need_room(store):
    large = b"x" * 100_000
    await store.commit(Commit("old", 0, large, [b"a"], LATER))
    await run_sql(store, "PRAGMA max_page_count = 1")  # SQLite reports this as a full disk.
    small, error, loaded = await asyncio.gather(
        store.commit(Commit("small", 0, b"", [], LATER)),
        store.commit(Commit("new", 0, large, [b"a"], LATER)),
        store.load("old"),
        return_exceptions=True,
    )
    assert (small, error.code, loaded) == (True, "store_full", Stored(1, large))
    assert (await store.load("new"), await store.load("small")) == (None, Stored(1, b""))
    assert await store.delete("old", 1)
    assert await store.commit(Commit("new", 0, large, [b"a"], LATER))


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Needs Linux.")
def test_a_failing_disk_is_a_503_and_service_returns_by_itself():
    with Server(store_url="sqlite:///games.db") as server, Client(server.url) as api:
        game = api.new_game()
        usual = resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE)
        size = (server.folder / "games.db-wal").stat().st_size
        resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, (size, usual[1]))
        for _ in range(3):
            game.rejects("roll", 503, "store_unavailable")
        assert server.log.count("Writing to the store failed") == 1
        resource.prlimit(server.child.pid, resource.RLIMIT_FSIZE, usual)
        assert game.do("roll")["version"] == len(game.moves()) == 1


@pytest.mark.anyio
async def test_all_that_has_expired_is_purged_and_nothing_else(store, monkeypatch):
    monkeypatch.setattr(sqlite, "PURGE_SECONDS", 0.01)
    store.start()
    for number, expires_at in enumerate([LATER, *[now_ms() + 50] * 45]):
        await store.commit(Commit(str(number), 0, b"", [b"move"], expires_at))
        await store.save_create_key(str(number), str(number), None, expires_at)
        await store.save_simulation(str(number), b"", expires_at)
    async with asyncio.timeout(30):
        for table in ("games", "log", "claims", "simulations"):
            while await run_sql(store, f"SELECT count(*) FROM {table}") != [(1,)]:
                pass
    assert await store.entries("0", 0, 1) == [b"move"]


@pytest.mark.anyio
async def test_a_commit_whose_request_is_cancelled_still_tells_the_listener(store):
    heard = asyncio.Event()
    store.listen("game", heard.set)
    committing = asyncio.create_task(store.commit(Commit("game", 0, b"", [], LATER)))
    await asyncio.sleep(0)
    committing.cancel()
    async with asyncio.timeout(30):
        await heard.wait()
    assert await store.load("game") == Stored(1, b"")
