"""yahtzee-client in a Node process, which reaches a live server through a proxy that can fail."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require
from tests.support.proxy import LossyProxy

HERE = Path(__file__).parent
CLIENT = HERE.parents[1] / "api/web/client/index.js"
# `sessions` are closed at the end. `requests` lists each request, and `statuses` each response.
SETUP = """{
  sessions: globalThis.sessions = [],
  requests: globalThis.requests = [],
  statuses: globalThis.statuses = [],
  api: globalThis.api = new Yahtzee({
    baseUrl,
    async fetch(url, init) {
      requests.push({ url, method: init.method, ...init.headers });
      const response = await (globalThis.intercept?.(url, init) ?? fetch(url, init));
      statuses.push(response.status);
      return response;
    },
  }),
}"""


class Node:
    """`js("await me.roll()")` evaluates an expression. Keyword arguments become globals first."""

    def __init__(self, process):
        self.process = process

    def __call__(self, expression, **values):
        code = f"Object.assign(globalThis, {json.dumps(values)}), ({expression})"
        print(json.dumps(code), file=self.process.stdin, flush=True)
        outcome = json.loads(self.process.stdout.readline())
        assert "error" not in outcome, outcome["error"]
        return outcome.get("value")

    def open(self, name, expression, **values):
        """Opens a session as the global `name`, collects its events, and returns its game."""
        self(f"sessions.push(globalThis.{name} = await {expression})", **values)
        self(f"{name}.events = [], {name}.subscribe((event) => {name}.events.push(event))")
        return self(f"{name}.game")

    def resume(self, name, seat):
        return self.open(name, "api.resume(saved)", saved={"id": seat.id, "token": seat.token})

    def error(self, expression, **values):
        return self(f"await errorOf({expression})", **values)

    def until(self, condition):
        self(f"await until(() => {condition})")


@pytest.fixture
def server(memory_api):
    return memory_api


@pytest.fixture
def proxy(server):
    with LossyProxy(server.base_url) as proxy:
        yield proxy


@pytest.fixture
def js(proxy):
    """Every test also checks that Node exits cleanly once the sessions are closed."""
    command = [require("node"), HERE / "evaluate.mjs", CLIENT.as_uri()]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            js = Node(process)
            js(SETUP, baseUrl=f"http://127.0.0.1:{proxy.port}")
            yield js
            js("sessions.forEach((session) => session.close())")
            assert (*process.communicate(timeout=10), process.returncode) == ("", "", 0)
        finally:
            process.kill()
