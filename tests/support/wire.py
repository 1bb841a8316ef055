"""Raw HTTP on loopback, for what a client library would never send."""

import json
import socket
from contextlib import suppress
from http.client import parse_headers
from typing import NamedTuple


def get(path):
    return f"GET {path} HTTP/1.1\r\n\r\n".encode()


def post(path, body=b"", *, length=None):
    return f"POST {path} HTTP/1.1\r\nContent-Length: {length or len(body)}\r\n\r\n".encode() + body


HEALTH = get("/healthz")


class Response(NamedTuple):
    status: int
    body: bytes

    def json(self):
        return json.loads(self.body)


class Wire:
    def __init__(self, port, sent=b""):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self._replies = self.socket.makefile("rb")
        self.send(sent)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._replies.close()
        self.socket.close()

    def send(self, data):
        self.socket.sendall(data)

    def response(self):
        """The next response, or None once the server has closed. A stream's body is left unread."""
        with suppress(ConnectionResetError):
            if line := self._replies.readline():
                length = int(parse_headers(self._replies).get("content-length", 0))
                return Response(int(line.split()[1]), self._replies.read(length))
        return None

    def statuses_until_closed(self):
        return [response.status for response in iter(self.response, None)]

    def read_past(self, text):
        assert any(text in line for line in self._replies), f"Closed before {text!r}"
