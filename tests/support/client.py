"""A thin client that keeps contract tests short."""

import json
import ssl
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Barrier

import httpx

from tests.support.contract import MEDIA_TYPE, check_problem_is_documented

# No test speaks TLS through this client, and loading the usual certificates is slow.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def new_key():
    return {"Idempotency-Key": str(uuid.uuid4())}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def rejected(response, status, code):
    """Checks the whole shape of a problem, and returns it."""
    problem = ok(response, status)
    assert response.headers["content-type"] == MEDIA_TYPE
    assert (problem["code"], problem["status"]) == (code, status)
    assert problem["type"].endswith(code)
    assert problem["title"]
    assert problem["detail"].endswith(".")
    assert bool(problem["errors"]) == (status == 422)
    assert ("retry-after" in response.headers) == (status in (429, 503))
    return problem


def invalid(response, pointer, place="body"):
    """The detail of a 422 whose first error is at this pointer."""
    error = rejected(response, 422, "invalid_request")["errors"][0]
    assert (error["in"], error["pointer"]) == (place, pointer)
    return error["detail"]


def at_once(*calls):
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


class Client(httpx.Client):
    """Fails on a problem code that its route does not document."""

    def __init__(self, url):
        limits = httpx.Limits(max_connections=None)
        super().__init__(
            base_url=url,
            timeout=30,
            limits=limits,
            trust_env=False,
            verify=_NO_CERTIFICATES,
            event_hooks={"response": [check_problem_is_documented]},
        )

    def new_game(self, **body):
        return Seat(self, ok(self.post("/v1/games", json=body), 201))

    def online_game(self, *guests, start=True, **body):
        """The host's seat and then each guest's."""
        host = self.new_game(online=True, **{"players": ["Host"], **body})
        seats = [host, *map(host.admit, guests)]
        if start:
            host.do("start")
        return seats


class Seat:
    """One game, as seen by one caller."""

    def __init__(self, client, created):
        self.client = client
        self.created = created
        self.id = created["id"]
        self.token = created.get("token")
        self.path = f"/v1/games/{self.id}"

    def holding(self, token):
        return Seat(self.client, {**self.created, "token": token})

    def via(self, client):
        return Seat(client, self.created)

    def admit(self, name):
        return Seat(
            self.client, ok(self.post("join", invite=self.created["invite"], name=name), 201)
        )

    def send(self, method, route="", headers=None, **options):
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        path = f"{self.path}/{route}" if route else self.path
        return self.client.request(method, path, headers=authorization | (headers or {}), **options)

    def post(self, route, headers=None, **body):
        return self.send("POST", route, headers, json=body or None)

    def do(self, route, headers=None, **body):
        return ok(self.post(route, headers, **body))

    def remove(self, seat, headers=None):
        return self.send("DELETE", f"players/{seat}", headers)

    def rename(self, seat, name, headers=None):
        return self.send("PATCH", f"players/{seat}", headers, json={"name": name})

    def write(self, seat, category, points, headers=None, **more):
        route = f"players/{seat}/scores/{category}"
        return self.send("PUT", route, headers, json={"points": points, **more})

    def read(self, route=""):
        return ok(self.send("GET", route))

    def moves(self):
        return self.read("moves")["moves"]

    def rejects(self, route, status, code, headers=None, **body):
        """Checks too that the rejected request changed nothing."""
        before = self.read()
        problem = rejected(self.post(route, headers, **body), status, code)
        assert self.read() == before
        return problem["detail"]

    def play_turn(self):
        options = self.do("roll")["turn"]["options"]
        return self.do("score", category=options[0]["category"]) if options else self.do("pass")

    def play_out(self):
        while (game := self.play_turn())["status"] == "playing":
            pass
        return game

    @contextmanager
    def watch(self, headers=None, **query):
        path = f"{self.path}/events"
        with self.client.stream("GET", path, params=query, headers=headers) as response:
            assert response.status_code == 200
            assert response.headers["content-type"].startswith("text/event-stream")
            yield _events(response.iter_lines())


def _events(lines):
    fields, deadline = {}, time.monotonic() + 25
    for line in lines:
        if line.startswith(":"):
            # Heartbeats would keep the client's own timeout from ever firing.
            assert time.monotonic() < deadline, "No event came."
        elif line:
            name, _, fields[name] = line.partition(": ")
        elif "data" in fields:
            event = json.loads(fields.pop("data"))
            assert fields.pop("id") == str(event["game"]["version"])
            assert "event" not in fields
            yield event
            deadline = time.monotonic() + 25
