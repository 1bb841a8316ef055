import os
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support.client import Client
from tests.support.cluster import Cluster
from tests.support.processes import REDIS_PROGRAM, Redis
from tests.support.programs import require
from tests.support.serving import serving

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[2]}"
    return report


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def redis():
    require(REDIS_PROGRAM)
    with Redis() as process:
        yield process


@pytest.fixture(scope="session")
def cluster():
    """Three primaries. They have no replicas, since no test may harm them."""
    require(REDIS_PROGRAM)
    with Cluster(replicas=0) as nodes:
        yield nodes


@pytest.fixture(scope="session", params=["memory", "sqlite", "redis", "cluster"])
def new_store_url(request, tmp_path_factory):
    """Gives the URL for one more server. Servers share Redis, but each needs a file of its own."""
    if request.param == "sqlite":
        return lambda: f"sqlite:///{tmp_path_factory.mktemp('store')}/games.db"
    url = "memory://" if request.param == "memory" else request.getfixturevalue(request.param).url
    return lambda: url


@pytest.fixture
def store_url(new_store_url):
    return new_store_url()


@pytest.fixture(scope="session")
def api(new_store_url):
    """A client of a live server, once for each store."""
    with serving(store_url=new_store_url()) as url, Client(url) as client:
        yield client


@pytest.fixture(scope="session")
def memory_api():
    """For routes that never touch the store."""
    with serving() as url, Client(url) as client:
        yield client


@pytest.fixture
def serve():
    """Starts a server with settings of its own, and gives a client of it."""
    with ExitStack() as cleanup:
        yield lambda *app, **settings: cleanup.enter_context(
            Client(cleanup.enter_context(serving(*app, **settings)))
        )
