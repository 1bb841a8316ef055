"""The backend in docs/webhooks.md, run as it is printed."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx

from tests.support.client import Seat, ok
from tests.support.processes import wait_until
from tests.support.receiver import SECRET
from tests.support.serving import serving

PAGE = (Path(__file__).parents[2] / "docs/webhooks.md").read_text(encoding="utf-8")


def test_it_creates_a_duel_and_records_the_result(serve, monkeypatch, tmp_path):
    [source] = re.findall("```python\n(.*?)```", PAGE, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    for name, value in {"WEBHOOK_SECRET": SECRET, "GAME_SERVER": "", "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    backend = {}
    exec(source, backend)
    with closing(backend["database"]), serving(backend["app"]) as url:
        api = serve(webhook_url=f"{url}/webhook", webhook_secret=SECRET)
        backend["GAMES"] = str(api.base_url.join(backend["GAMES"]))  # Known only now.
        duel = ok(httpx.post(f"{url}/duels", params={"first": "ada", "second": "bo"}))
        ada = Seat(api, {"id": duel["id"], "token": duel["tokens"]["ada"]})
        ada.do("roll")
        ok(ada.remove(0))
        with closing(sqlite3.connect("results.db")) as results:
            wait_until(lambda: results.execute("SELECT * FROM results WHERE is_final").fetchall())
            rows = results.execute("SELECT game, user, rank FROM results ORDER BY user").fetchall()
        assert rows == [(duel["id"], "ada", None), (duel["id"], "bo", 1)]
        assert httpx.post(f"{url}/webhook", json={"type": "game.finished"}).status_code == 401
