"""Past releases, run beside today's code.

Each promised that programs written against it keep working, and that what it stored opens whole in
every later version. The release's own responses are the expected ones, so none is written down.

The latest release passed these checks against the first. So most tests use the latest alone, and
the first is kept for what only it can make: its stored format and its generated client.
"""

import venv
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import pytest
import redis
from releases import LATEST, Release, pip
from twins import Twins

from tests.support.processes import Redis, Server

SETTINGS = {"create_rate": 0, "allow_online_seeds": True}
RELEASE_DATABASE, TODAYS_DATABASE = 0, 1


@pytest.fixture(scope="session")
def get_release(tmp_path_factory):
    return cache(lambda name: Release(name, tmp_path_factory.mktemp(name)))


@pytest.fixture
def release_name():
    """To check another release, parametrize a test by this name."""
    return LATEST


@pytest.fixture
def release(get_release, release_name):
    return get_release(release_name)


@pytest.fixture(scope="session")
def generator_bin(tmp_path_factory):
    """The `bin` of a virtual environment that has openapi-python-client."""
    folder = tmp_path_factory.mktemp("generator")
    venv.create(folder)
    pins = Path(__file__).with_name("generator.txt")
    pip("--python", folder / "bin/python", "install", "--no-compile", "--requirement", pins)
    return folder / "bin"


@pytest.fixture(scope="session")
def store():
    with Redis() as process:
        yield process


@pytest.fixture(scope="session")
def today_url(store):
    with Server(store_url=f"{store.url}/{TODAYS_DATABASE}", **SETTINGS) as server:
        yield server.url


@pytest.fixture(scope="session")
def url_of(store):
    """Gives the URL of a release's server, which starts when first asked for."""
    with ExitStack() as cleanup:

        @cache
        def url_of(release, database=RELEASE_DATABASE):
            server = release.server(store_url=f"{store.url}/{database}", **SETTINGS)
            return cleanup.enter_context(server).url

        yield url_of


@pytest.fixture
def twins(store, release, url_of, today_url):
    """The release and today's server, each with its own empty Redis database."""
    with redis.Redis.from_url(store.url, db=RELEASE_DATABASE) as database:
        database.flushall()

        def copy_store():
            for key in database.keys():  # noqa: SIM118 (it is no dict)
                database.copy(key, key, destination_db=TODAYS_DATABASE)

        with Twins(url_of(release), today_url, copy_store) as client:
            yield client


@pytest.fixture
def release_on_todays_database(release, url_of):
    return url_of(release, TODAYS_DATABASE)


@pytest.fixture
def twins_on_sqlite(release):
    """Each server has its own file. Both are killed for the copy, as a crash would leave it."""
    settings = {"store_url": "sqlite:///games.db", **SETTINGS}
    with release.server(**settings) as old, Server(**settings) as new:

        def copy_store():
            old.kill()
            new.kill()
            for file in new.folder.glob("games.db*"):
                file.unlink()
            for file in old.folder.glob("games.db*"):
                (new.folder / file.name).write_bytes(file.read_bytes())
            old.start()
            new.start()

        with Twins(old.url, new.url, copy_store) as client:
            yield client


@pytest.fixture
def twins_with(release):
    """Starts both servers with other settings, on a Redis of their own, which it also gives."""

    @contextmanager
    def start(**settings):
        with (
            Redis() as store,
            release.server(store_url=f"{store.url}/{RELEASE_DATABASE}", **settings) as old,
            Server(store_url=f"{store.url}/{TODAYS_DATABASE}", **settings) as new,
            Twins(old.url, new.url) as client,
        ):
            yield client, store

    return start
