"""HTTP below the app: upgrade offers, broken requests and stopping."""

import json
import re
import signal
import socket

import pytest

from api import create_app
from tests.support.client import Client, ok, rejected
from tests.support.processes import Server

H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"}
ONLINE = b'{"online": true}'


def exchange(api, request):
    """Everything that the server says before it closes the connection."""
    with socket.create_connection(("127.0.0.1", api.base_url.port), timeout=30) as link:
        link.sendall(request)
        with link.makefile("rb") as replies:
            return replies.read()


@pytest.mark.parametrize("chunked", [False, True])
def test_an_offer_of_http2_is_declined_and_the_body_still_read(memory_api, chunked):
    for _ in range(2):
        content = iter([ONLINE]) if chunked else ONLINE
        assert ok(memory_api.post("/v1/games", content=content, headers=H2C), 201)["online"]
    ok(memory_api.get("/healthz", headers=H2C))


@pytest.mark.parametrize("chunked", [False, True])
def test_embedded_under_h11_an_offer_keeps_its_body(serve, chunked):
    content = iter([ONLINE]) if chunked else ONLINE
    assert ok(serve(http="h11").post("/v1/games", content=content, headers=H2C), 201)["online"]


def test_embedded_under_plain_uvicorn_a_dropped_chunked_body_makes_no_game(serve):
    api = serve(http="httptools")
    head = b"POST /v1/games HTTP/1.1\r\nConnection: upgrade, close\r\nUpgrade: h2c\r\n"
    reply = exchange(
        api, head + b"Transfer-Encoding: chunked\r\n\r\n10\r\n%b\r\n0\r\n\r\n" % ONLINE
    )
    assert reply.startswith(b"HTTP/1.1 400")
    assert b"without its Upgrade header" in reply
    ok(api.post("/v1/games", headers=H2C), 201)  # With no body, nothing was lost.


@pytest.mark.parametrize("headers", [{}, H2C, {"Upgrade": "h2c"}])
def test_a_chunked_body_may_be_empty(memory_api, headers):
    ok(memory_api.post("/v1/games", content=iter([]), headers=headers), 201)


def test_offers_and_their_bodies_may_share_one_packet(memory_api):
    head = b"POST /v1/games HTTP/1.1\r\nUpgrade: h2c\r\nContent-Length: 16\r\nConnection: upgrade"
    replies = exchange(memory_api, head + b"\r\n\r\n" + ONLINE + head + b", close\r\n\r\n" + ONLINE)
    assert re.findall(rb'"online":(\w+)', replies) == [b"true", b"true"]


def test_a_length_may_have_leading_zeros(memory_api):
    request = b"POST /v1/games HTTP/1.0\r\nContent-Length: " + b"0" * 5000 + b"16\r\n\r\n"
    assert b'"online":true' in exchange(memory_api, request + ONLINE)


@pytest.mark.parametrize(
    "request_",
    [
        "GET /é HTTP/1.1\r\n\r\n".encode(),
        b"hello\r\n\r\n",
        b"CONNECT localhost:1 HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n",
        b"GET / HTTP/1.1\r\nCookie: ".ljust(2**16 + 1, b"x"),
    ],
    ids=["raw accent", "nonsense", "connect", "endless header"],
)
def test_broken_http_is_a_problem_too(memory_api, request_):
    head, _, body = exchange(memory_api, request_).partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 400")
    assert b"application/problem+json" in head
    assert b"\r\ndate: " in head
    assert json.loads(body)["code"] == "malformed_request"


def test_a_body_that_another_server_dropped_is_not_taken_for_empty(serve):
    app = create_app()

    async def dropping(scope, receive, send):
        async def nothing():
            return {"type": "http.request"}

        await app(scope, nothing if scope["type"] == "http" else receive, send)

    rejected(serve(dropping).post("/v1/games", content=ONLINE), 400, "malformed_request")


def test_a_reader_who_has_stalled_does_not_delay_the_stop():
    with Server() as server, Client(server.url) as api, socket.socket() as stalled:
        game = api.new_game(ruleset="simple", players=[{"metadata": {"k": "x" * 1000}}] * 12)
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {game.path}/events HTTP/1.1\r\n\r\n".encode())
        for route in ("roll", "pass") * 240:  # 7 MB of events: more than the sockets will hold.
            game.do(route)
        server.child.send_signal(signal.SIGINT)
        assert server.child.wait(30) == 0
        assert not re.search("Traceback|ERROR", server.log), server.log
