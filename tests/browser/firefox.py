"""Firefox over WebDriver BiDi, which it speaks by itself: there is no driver to install."""

import itertools
import json
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

from tests.support.programs import require

TIMEOUT_SECONDS = 60
PREFERENCES = {
    "network.dns.disabled": True,  # No name resolves, so nothing leaves this machine.
    "network.proxy.type": 0,
    "ui.prefersReducedMotion": 1,
}
FIND = """async (selector, text) => {
    for (;;) {
        const found = [...document.querySelectorAll(selector)].find(
            (one) => one.checkVisibility() && one.textContent.includes(text));
        found?.scrollIntoView({ block: "center" });
        if (found) return found;
        await new Promise((resume) => setTimeout(resume, 20));
    }
}"""


@contextmanager
def firefox(profile):
    program = require("firefox-esr", "firefox")
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines), encoding="utf-8")
    command = [program, "--headless", "--no-remote", "--profile", profile]
    with subprocess.Popen(
        [*command, "--remote-debugging-port", "0"],
        env={"HOME": str(profile)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as process:
        try:
            banner = next(line for line in process.stdout if "BiDi listening on" in line)
            address = f"{banner.split()[-1]}/session"
            with connect(address, proxy=None, open_timeout=TIMEOUT_SECONDS) as socket:
                yield Window(socket)
        finally:
            process.terminate()


class Window:
    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = itertools.count()
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.getTree")["contexts"][0]["context"]
        self._send("session.subscribe", events=["log.entryAdded"], contexts=[self._context])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(TIMEOUT_SECONDS)))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self._send("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def find(self, selector, text=""):
        """Waits for a visible element that holds this text."""
        response = self._send(
            "script.callFunction",
            functionDeclaration=FIND,
            arguments=[{"type": "string", "value": value} for value in (selector, text)],
            target={"context": self._context},
            awaitPromise=True,
        )
        return {"sharedId": response["result"]["sharedId"]}

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.find(selector, text)}
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self._send("input.performActions", context=self._context, actions=[mouse])
        # Or a later click on the same spot would be the second half of a double click.
        self._send("input.releaseActions", context=self._context)
