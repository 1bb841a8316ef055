"""The process that does the heavy work."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from api.errors import ServiceError
from api.service.worker_process import WorkerProcess
from tests.support.children import children
from tests.support.client import Client, ok
from tests.support.processes import Server, wait_until

EMBEDDING = """
import asyncio, httpx
from api import create_app

print("started")  # Once, although there is no __main__ guard.
transport = httpx.ASGITransport(create_app())
client = httpx.AsyncClient(transport=transport, base_url="http://test")
print(asyncio.run(client.post("/v1/forecast", json={"ruleset": "yacht"})).status_code)
"""

ENDLESS_JOB = """
import pathlib, sys
from api.service.worker_process import WorkerProcess

WorkerProcess().call(pathlib.Path(sys.argv[1]).read_text)
"""


@pytest.fixture
def worker():
    process = WorkerProcess()
    yield process
    process.stop()


def test_jobs_run_in_one_other_process_that_survives_their_failures(worker):
    pid = worker.call(os.getpid)
    with pytest.raises(ZeroDivisionError):
        worker.call(divmod, 1, 0)
    worker.call(print, "Not among the results.")
    assert worker.call(os.getpid) == pid != os.getpid()


def test_jobs_run_side_by_side(worker, tmp_path):
    """Opening a named pipe blocks until its other end is opened too."""
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        read = pool.submit(worker.call, pipe.read_text)
        assert worker.call(pipe.write_text, "Hello") == 5
        assert read.result() == "Hello"


def test_a_worker_has_the_priority_of_its_server_and_leaves_it_a_core(worker):
    assert worker.call(os.nice, 0) == os.nice(0)
    if sys.platform == "linux":
        cores = os.sched_getaffinity(0)
        assert len(worker.call(os.sched_getaffinity, 0)) == max(len(cores) - 1, 1)


def test_a_result_that_cannot_be_sent_is_an_error_and_not_a_long_wait(worker):
    with pytest.raises(ServiceError, match="busy"):
        worker.call(threading.Lock)
    assert worker.call(abs, -1) == 1


def test_a_worker_that_dies_costs_at_most_the_jobs_in_hand(worker):
    with pytest.raises(ServiceError) as error:
        worker.call(os._exit, 1)
    assert error.value.code == "busy"
    os.kill(worker.call(os.getpid), signal.SIGTERM)
    worker._child.process.wait()
    assert worker.call(abs, -1) == 1


def test_a_worker_that_cannot_start_is_logged_and_tried_again(worker, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "no-such-python")
        with pytest.raises(ServiceError, match="busy"):
            worker.call(os.getpid)
    assert "did not start" in caplog.text
    assert worker.call(abs, -1) == 1


def test_an_embedding_script_needs_no_guard_and_no_lifespan(tmp_path):
    (tmp_path / "site_.py").write_text(EMBEDDING)
    command = [sys.executable, "-W", "error", tmp_path / "site_.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("started\n200\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_server(stop):
    def state(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2]
        except OSError:
            return "Z"

    with Server() as server, Client(server.url) as api:
        ok(api.post("/v1/forecast", json={"ruleset": "yacht"}))
        workers = children(server)
        assert len(workers) == 1
        server.child.send_signal(stop)
        wait_until(lambda: {state(pid) for pid in workers} == {"Z"})
        assert "Traceback" not in server.log


def test_a_worker_ends_in_the_middle_of_a_job_when_its_server_is_killed(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    command = [sys.executable, "-c", ENDLESS_JOB, pipe]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as server, pipe.open("w"):
        server.kill()
        # The worker shares this stream, so it ends only when both have ended.
        assert server.communicate(timeout=10) == (None, b"")
