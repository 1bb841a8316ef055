"""A client that sends each request to the release and to today's server, and compares answers."""

import json
from contextlib import contextmanager

import httpx
import pytest
import redis
from comparing import Comparison

from tests.support.client import Client, new_key

SAME_HEADERS = ("etag", "location", "content-type", "access-control-allow-origin")
GROWING_HEADERS = ("allow", "access-control-expose-headers", "access-control-allow-methods")


class Twins(Client):
    """Returns the release's answer, so a test reads as a program written against the release."""

    def __init__(self, store_url, release_url, today_url):
        super().__init__(release_url)
        self.today = Client(today_url)
        self.receipts = []
        """Each change that the release made alone: its request, and its answer."""
        self._store_url = store_url
        self._comparison = Comparison()
        self._alone = False

    def __exit__(self, *error):
        self.today.close()
        super().__exit__(*error)

    @contextmanager
    def release_alone(self):
        """Afterwards today's server has a copy of what the release stored, as after an upgrade."""
        self._alone = True
        yield
        self._alone = False
        with redis.Redis.from_url(self._store_url) as database:
            for key in database.keys():  # noqa: SIM118 (it is no dict)
                database.copy(key, key, destination_db=1)

    def request(self, method, url, *, headers=None, json=None, content=None, **_defaults):
        headers = httpx.Headers(headers)
        if self._alone:
            return self._store(method, url, headers, json)
        old = super().request(method, url, headers=headers, json=json, content=content)
        translate = self._comparison.translate
        new = self.today.request(
            method,
            translate(url),
            headers=[(name, translate(value)) for name, value in headers.multi_items()],
            json=_translated(json, translate),
            content=content,
        )
        asked = f"{method} {url} {headers.multi_items()} {json or content!r:.200}"
        assert new.status_code == old.status_code, f"{asked}\n{old.text:.500}\n{new.text:.500}"
        self._require(_body(old), _body(new), asked)
        self._require(_headers(old, old, translate), _headers(new, old, str), asked)
        return old

    def compare_first_events(self, seat, headers=None, **query):
        todays = seat.via(self.today)
        todays.path = self._comparison.translate(seat.path)
        with seat.watch(headers, **query) as old, todays.watch(headers, **query) as new:
            self._require(next(old), next(new), f"The events of {seat.path}, {headers} {query}")

    def _store(self, method, url, headers, body):
        if method != "GET":
            headers.update(new_key())
        answer = super().request(method, url, headers=headers, json=body)
        self._comparison.note_stored(answer.json())
        if method != "GET" and url.startswith("/v1/games"):
            self.receipts.append(((method, url, headers, body), answer))
        return answer

    def _require(self, old, new, asked):
        if differences := list(self._comparison.differences(old, new)):
            pytest.fail("\n".join([asked, *differences[:20]]))


def _translated(body, translate):
    return json.loads(translate(json.dumps(body)))


def _body(response):
    kind = response.headers.get("content-type", "")
    if not response.content or "json" not in kind:
        return {"is_empty": not response.content}
    body = response.json()
    if "problem" in kind:
        # These are for people, so their wording is free.
        body["title"] = bool(body["title"])
        for part in (body, *(body["errors"] or [])):
            part["detail"] = bool(part["detail"])
    return body


def _headers(response, released, translate):
    """Of a list such as `Allow`, only the words that the release gave."""

    def words(answer, name):
        return {word.strip().lower() for word in answer.headers.get(name, "").split(",")} - {""}

    return {
        **{name: translate(response.headers.get(name, "")) for name in SAME_HEADERS},
        **{name: sorted(words(response, name) & words(released, name)) for name in GROWING_HEADERS},
        **{name: name in response.headers for name in ("retry-after", "www-authenticate")},
    }
