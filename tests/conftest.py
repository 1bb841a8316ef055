import os
from contextlib import ExitStack

import pytest
from hypothesis import settings

from tests.support.client import Client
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


@pytest.fixture(scope="session", params=["memory", "redis"])
def store_url(request):
    return "memory://" if request.param == "memory" else request.getfixturevalue("redis").url


@pytest.fixture(scope="session")
def api(store_url):
    """A client of a live server, once for each store."""
    with serving(store_url=store_url) as url, Client(url) as client:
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
