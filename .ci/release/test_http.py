"""Odd headers, parameters, paths and bodies are accepted or rejected as they were."""

import pytest

from tests.support.client import new_key, ok, rejected

NO_GAME = f"/v1/games/{'A' * 22}"
TAGS = ['"1"', '"0"', "1", 'W/"1"', "*", '"0", "1"', '"1" "2"', '*, "1"', '"01"', ",", ""]
MALFORMED_TAGS = {"1", '"1" "2"', '*, "1"', "x"}
KEYS = ["short", "k" * 15, "k" * 16, f'"{"q" * 16}"', "k" * 255, "k" * 256, f'{"k" * 16}"', ""]
COUNTS = ["0", "1", "01", "99", "x", "-1", "1.0", "+1", "1e0", "%201", "", str(2**53)]
BODIES = [
    *(b"", b" \n", b"{}", b"null", b"[]", b"7", b'"text"', b'{"colour": "red"}', b"{", b"{} {}"),
    *(b'{"seed": NaN}', b'{"seed": "\\ud800"}', b"\xff\xfe\xfd", b"[" * 5000),
    *("{}".encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-be")),
]


@pytest.fixture
def rolled(twins):
    """Makes a game at version 1, with a coach and dice that both servers agree on."""

    def make(**settings):
        game = twins.new_game(seed="demo", **settings)
        game.do("roll")
        return game

    return make


@pytest.mark.parametrize("name", ["If-Match", "If-None-Match"])
def test_conditions(twins, rolled, name):
    for lines in [*([tag] for tag in TAGS), ['"0"', '"1"'], ['"1"', '"0"'], ['"1"', "x"]]:
        headers, path = [(name, line) for line in lines], rolled().path
        # The release rejected a malformed `If-None-Match` on a read. Now it matches nothing.
        if name == "If-Match" or MALFORMED_TAGS.isdisjoint(lines):
            for route in ("", "/moves", "/advice", "/review", "/me", "/ruleset"):
                twins.get(path + route, headers=headers)
            twins.head(path, headers=headers)
        twins.post(f"{NO_GAME}/finish", headers=headers)
        twins.post(f"{path}/finish", headers=headers)
        twins.delete(rolled().path, headers=headers)


def test_idempotency_keys(twins, rolled):
    for lines in [*([key] for key in KEYS), ["a" * 16, "b" * 16], ["short", "short"]]:
        headers, path = [("Idempotency-Key", line) for line in lines], rolled().path
        for target in ("/v1/games", f"{path}/finish", f"{path}/finish/", f"{NO_GAME}/finish") * 2:
            twins.post(target, headers=headers)
        twins.post("/v1/rolls", headers=headers, json={"seed": "demo"})
        twins.get(path, headers=headers)
        twins.delete(path, headers=headers)


def test_authorization(twins, rolled):
    stranger = twins.online_game()[0].token
    for forms in [
        *(["bearer {}"], ["Bearer   {}"], ["Basic {}"], ["{}"], ["Bearer"], ["Bearer {}x"]),
        *([f"Bearer {stranger}"], ["Bearer {}", "Bearer {}"], ["Basic x", "Bearer {}"]),
    ]:
        (host,) = twins.online_game(start=False)
        headers = [("Authorization", form.format(host.token)) for form in forms]
        twins.get(host.path, headers=headers)
        twins.get(f"{host.path}/me", headers=headers)
        twins.post(f"{host.path}/start", headers=headers)
        twins.post(f"{rolled().path}/finish", headers=headers)


def test_numbers_in_queries_paths_and_headers(twins, rolled):
    path = rolled().path
    for text in COUNTS:
        for game in (path, NO_GAME):
            twins.get(f"{game}/moves?after={text}")
            twins.get(f"{game}/moves?after=0&after={text}&unknown=1")
            twins.head(f"{game}/events?after={text}")
            twins.head(f"{game}/events", headers={"Last-Event-ID": text})
        twins.get(f"{NO_GAME}/events?after={text}", headers={"Last-Event-ID": "x"})
        twins.delete(f"{NO_GAME}/players/{text}")
        twins.online_game("Guest", start=False)[0].remove(text)


def test_which_of_several_malformed_parts_is_named(twins):
    bad = {"If-Match": "x", "If-None-Match": "x", "Idempotency-Key": "x"}
    for headers in (bad, *({n: v for n, v in bad.items() if n != name} for name in bad)):
        for content in (b"", b"{", b'{"colour": "red"}'):
            for path in ("/v1/games", f"{NO_GAME}/roll", f"{NO_GAME}/score"):
                twins.post(path, headers=headers, content=content)
        twins.delete(f"{NO_GAME}/players/x", headers=headers)
        twins.get(f"{NO_GAME}/moves?after=x", headers=headers)


def test_bodies(twins, rolled):
    for content in BODIES:
        for path in ("/v1/games", "/v1/odds", "/v1/rolls/classify", f"{NO_GAME}/roll"):
            twins.post(path, content=content, headers={"Content-Type": "text/plain"})
        # These need no body.
        game = rolled(ruleset="simple")
        for route in ("pass", "undo", "start", "finish", "rematch"):
            game.send("POST", route, content=content)
        for method, route in (("GET", ""), ("DELETE", "players/0"), ("DELETE", "")):
            game.send(method, route, content=content)
    rejected(twins.post("/v1/odds", content=b" " * (2**20 + 1)), 413, "body_too_large")


def test_malformed_moves(rolled):
    game = rolled()
    for route, body in [
        ("roll", {"dice": "1234"}),
        ("reroll", {}),
        ("reroll", {"reroll": "yyyyy", "keep_faces": []}),
        ("reroll", {"reroll": [1, 0, 1, 0, "maybe"]}),
        ("reroll", {"reroll": "yn"}),
        ("reroll", {"keep_faces": [7]}),
        ("score", {}),
        ("score", {"category": "banana"}),
        ("join", {}),
        ("join", {"invite": 7, "name": ""}),
    ]:
        game.rejects(route, 422, "invalid_request", **body)


def test_malformed_writes_and_queries(twins, rolled):
    pad = twins.new_game(dice_source="manual")
    for response in [
        *(pad.write(0, "twos", points) for points in (7, -2, "many", None)),
        pad.write(0, "banana", 2),
        pad.write(0, "twos", 2, yahtzee_bonus=100),
        *(pad.rename(0, name) for name in ("", "x" * 41, "A\nB", None)),
        pad.post("rematch", rotate="maybe"),
        *(
            twins.get(f"/v1/games{query}")
            for query in ("", "?ids=" + ",".join(map(str, range(101))))
        ),
        twins.get("/v1/rulesets?all=maybe"),
        twins.post("/v1/games?ruleset=yatzy"),
    ]:
        rejected(response, 422, "invalid_request")


def test_paths_and_methods(twins, rolled):
    game = rolled().path
    for path in [
        *(game + route for route in ("", "/", "/moves/", "/advice", "/review", "/roll", "/banana")),
        *(game + route for route in ("/me", "/ruleset/", "/players/0", "/players/0/scores/ones")),
        *("/v1/games/x", "/v1/games/%00", "/v1/banana", "/v1/rulesets/", "/v1/rolls/classify/"),
        *("/v1/simulations/x", f"/v1/simulations/{'A' * 22}", "/healthz/"),
    ]:
        for method in ("GET", "HEAD", "POST", "PUT", "OPTIONS"):
            twins.request(method, path)
    for path in ("/v1/games", "/v1/simulations/four-of-a-kind", f"{game}/players/0"):
        rejected(twins.put(path), 405, "method_not_allowed")
    rejected(twins.get("/v1/simulations/four-of-a-kind"), 405, "method_not_allowed")
    ok(twins.post("/v1/games/"), 201)


def test_calls_from_other_origins(twins, rolled):
    path, origin = rolled().path, {"Origin": "https://example.com"}
    twins.get(path, headers=origin)
    twins.get(NO_GAME, headers=origin)
    for method in ("POST", "DELETE", "TRACE"):
        twins.options(path, headers=origin | {"Access-Control-Request-Method": method})


def test_errors_that_depend_on_settings(twins_with):
    with twins_with(create_rate=1, api_key="secret") as (twins, store):
        for headers in ({}, {"X-API-Key": "wrong"}):
            rejected(twins.post("/v1/games", headers=headers), 401, "api_key_required")
        allowed, key = {"X-API-Key": "secret"}, new_key()
        seeded = twins.post("/v1/games", headers=allowed, json={"online": True, "seed": "demo"})
        rejected(seeded, 422, "invalid_request")
        game = ok(twins.post("/v1/games", headers=allowed | key), 201)
        ok(twins.post("/v1/games", headers=allowed | key), 201)
        rejected(twins.post("/v1/games", headers=allowed), 429, "rate_limited")
        store.kill()
        for path in ("/readyz", f"/v1/games/{game['id']}"):
            rejected(twins.get(path), 503, "store_unavailable")
