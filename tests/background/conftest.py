import pytest

from api.service import tasks, webhooks
from tests.support.receiver import Receiver


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(tasks, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(webhooks, "FIRST_RETRY_MS", 20)


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running
