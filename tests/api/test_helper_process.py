"""The process that does the heavy work."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from api.errors import ServiceError
from api.service.helper_process import HelperProcess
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


@pytest.fixture
def helper():
    process = HelperProcess()
    yield process
    process.stop()


def test_jobs_run_in_one_other_process_that_survives_their_failures(helper):
    pid = helper.call(os.getpid)
    with pytest.raises(ZeroDivisionError):
        helper.call(divmod, 1, 0)
    helper.call(print, "Not among the results.")
    assert helper.call(os.getpid) == pid != os.getpid()


def test_a_helper_that_dies_costs_at_most_the_job_in_hand(helper):
    with pytest.raises(ServiceError) as refusal:
        helper.call(os._exit, 1)
    assert refusal.value.code == "busy"
    os.kill(helper.call(os.getpid), signal.SIGTERM)
    helper._process.wait()
    assert helper.call(abs, -1) == 1


@pytest.mark.parametrize("change", [("executable", "no-such-python"), ("frozen", True)])
def test_where_no_helper_can_start_the_work_is_still_done(helper, monkeypatch, caplog, change):
    monkeypatch.setattr(sys, *change, raising=False)
    assert [helper.call(os.getpid) for _ in range(2)] == [os.getpid()] * 2
    assert caplog.text.count("runs in a thread") == 1


def test_an_embedding_script_needs_no_guard_and_no_lifespan(tmp_path):
    (tmp_path / "site_.py").write_text(EMBEDDING)
    command = [sys.executable, "-W", "error", tmp_path / "site_.py"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (run.stdout, run.stderr) == ("started\n200\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the helpers through /proc")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_helpers_end_with_their_server(stop):
    def state(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().split()[2]
        except OSError:
            return "Z"

    with Server() as server, Client(server.url) as api:
        ok(api.post("/v1/forecast", json={"ruleset": "yacht"}))
        helpers = children(server)
        assert len(helpers) == 2
        server.child.send_signal(stop)
        wait_until(lambda: {state(pid) for pid in helpers} == {"Z"})
        assert "Traceback" not in server.log
