"""A client that sends each request to the release and to today's server, and compares them."""

import json
from contextlib import contextmanager
from datetime import UTC, datetime

import httpx
import pytest
from comparing import Comparison

from tests.support.client import Client, new_key

SAME_HEADERS = ("etag", "location", "content-type", "access-control-allow-origin")
GROWING_HEADERS = ("allow", "access-control-expose-headers", "access-control-allow-methods")


class Twins(Client):
    """Returns the release's response, so a test reads as a program written against the release."""

    def __init__(self, release_url, today_url, copy_store=None):
        super().__init__(release_url)
        self.today = Client(today_url)
        self.stored_changes = []
        """Each change that the release made alone: its request, and its response."""
        self._copy_store = copy_store
        self._comparison = Comparison()
        self._alone = False

    def __exit__(self, *error):
        self.today.close()
        super().__exit__(*error)

    @contextmanager
    def release_alone(self):
        """Afterwards today's server has a copy of what the release stored, as after an upgrade."""
        self._alone, start = True, datetime.now(UTC)
        yield
        self._alone = False
        self._comparison.note_stored_period(start, datetime.now(UTC))
        self._copy_store()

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
        old_body, new_body = _body(old), _body(new)
        if "all=true" in url and method == "GET":
            new_body = _without_new_entries(old_body, new_body)
        self._require(old_body, new_body, asked)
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
        response = super().request(method, url, headers=headers, json=body)
        self._comparison.note_stored(response.json())
        if method != "GET" and url.startswith("/v1/games"):
            self.stored_changes.append(((method, url, headers, body), response))
        return response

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


def _without_new_entries(old, new):
    """With `?all=true`, a list of rule sets or categories may grow."""
    [(name, entries)] = old.items()
    key = {"rulesets": "ruleset", "categories": "category"}[name]
    released = {entry[key] for entry in entries}
    return {name: [entry for entry in new[name] if entry[key] in released]}


def _headers(response, released, translate):
    """Of a list such as `Allow`, only the words that the release gave."""

    def words(message, name):
        return {word.strip().lower() for word in message.headers.get(name, "").split(",")} - {""}

    return {
        **{name: translate(response.headers.get(name, "")) for name in SAME_HEADERS},
        **{name: sorted(words(response, name) & words(released, name)) for name in GROWING_HEADERS},
        **{name: name in response.headers for name in ("retry-after", "www-authenticate")},
    }
