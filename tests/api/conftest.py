import threading

import pytest

from api.service.worker_process import WorkerProcess


class Held:
    """A paused job. `with held:` waits until the job has started, and resumes it at the end."""

    def __init__(self):
        self.begun, self.may_end = threading.Event(), threading.Event()

    def __enter__(self):
        assert self.begun.wait(30)

    def __exit__(self, *_):
        self.may_end.set()


@pytest.fixture
def hold(monkeypatch):
    """Pauses the first heavy job whose function has this name. It keeps its place in its queue."""

    def hold_job(name):
        held, work = Held(), WorkerProcess.call

        def slow_work(self, job, *arguments):
            names = [getattr(each, "__name__", None) for each in (job, *arguments)]
            if name in names and "if_cheap" not in names and not held.begun.is_set():
                held.begun.set()
                assert held.may_end.wait(30)
            return work(self, job, *arguments)

        monkeypatch.setattr(WorkerProcess, "call", slow_work)
        return held

    return hold_job
