"""The release, installed from git history and run beside today's code.

It promised that programs written against it keep working, and that what it stored opens whole in
every later version. It is its own oracle here, so no expected answer is written down.
"""

import subprocess
import sys
import venv
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis
from twins import Twins

from tests.support.processes import Process, Redis, Server

RELEASE = "1047ee54fe03bca24e171dcdf4b6c38691090a26"
HERE = Path(__file__).parent


def install(folder, *arguments):
    """Makes a virtual environment, and gives its `bin`. Borrowing our pip saves seconds."""
    venv.create(folder)
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", folder / "bin/python"]
    subprocess.run([*pip, "install", "--no-compile", *arguments], check=True)
    return folder / "bin"


@pytest.fixture(scope="session")
def release_source(tmp_path_factory):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=HERE.parents[1], capture_output=True)
    if archive.returncode:
        pytest.fail(f"Commit {RELEASE} is needed. In a shallow clone, run: git fetch --unshallow")
    folder = tmp_path_factory.mktemp("source")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def release_bin(release_source, tmp_path_factory):
    pins = release_source / "requirements/runtime.txt"
    return install(tmp_path_factory.mktemp("release"), "--constraint", pins, release_source)


@pytest.fixture(scope="session")
def generator_bin(tmp_path_factory):
    return install(tmp_path_factory.mktemp("generator"), "--requirement", HERE / "generator.txt")


@pytest.fixture(scope="session")
def serve_both(release_bin):
    """Starts a Redis, and on it the release and today's server, each with its own database."""

    @contextmanager
    def serve(**settings):
        command = [release_bin / "yahtzee-server"]
        # A minute off the default tells a stored expiry from one worked out anew in that second.
        released = {"ttl_seconds": 604_800 - 60, **settings}
        with (
            Redis() as store,
            Process(command, {"store_url": f"{store.url}/0", **released}) as release,
            Server(store_url=f"{store.url}/1", **settings) as today,
        ):
            yield store, release, today

    return serve


@pytest.fixture(scope="session")
def servers(serve_both):
    with serve_both(create_rate=0) as running:
        yield running


@pytest.fixture(scope="session")
def today_url(servers):
    return servers[2].url


@pytest.fixture
def twins(servers):
    store, release, today = servers
    with redis.Redis.from_url(store.url) as database:
        database.flushall()
    with Twins(store.url, release.url, today.url) as client:
        yield client
