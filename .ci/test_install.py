"""The package, installed away from the checkout. Too slow for `make test`, so only CI runs it."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.client import Client
from tests.support.processes import Process, Redis

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_command_runs_in_a_folder_with_its_own_api(source, tmp_path):
    venv.create(tmp_path / "venv")

    # Using our own pip, and compiling only the modules that get imported, is much quicker.
    def pip(*arguments):
        command = [sys.executable, "-m", "pip", "--quiet", "--python", tmp_path / "venv/bin/python"]
        subprocess.run([*command, *arguments], check=True, cwd=tmp_path)

    if source == "wheel":
        pip("wheel", "--no-deps", ROOT)
        pip(
            "install",
            "--no-compile",
            "--constraint",
            ROOT / "requirements/runtime.txt",
            *tmp_path.glob("*.whl"),
        )
    else:
        pip("install", "--no-compile", f"git+{ROOT.as_uri()}")

    with Redis() as redis:
        # Workers import the app again, which is where a local `api` could get in the way.
        command = [tmp_path / "venv/bin/yahtzee-server", "--workers", "2"]
        server = Process(command, {"store_url": redis.url})
        for package in ("api", "domain"):
            (server.folder / package).mkdir()
            (server.folder / package / "__init__.py").write_text("raise ImportError('not ours')")
        with server, Client(server.url) as api:
            assert api.new_game(players=["Ada", {"bot": "casual"}]).play_out()["winners"]
            for file in ("swagger-ui-bundle.js", "LICENSE", "NOTICE"):
                assert api.get(f"/swagger-ui/{file}").status_code == 200
            assert api.get("/").content == (ROOT / "api/web/index.html").read_bytes()
            for file in (ROOT / "api/web").rglob("*.*"):
                assert api.get(f"/{file.relative_to(ROOT / 'api')}").content == file.read_bytes()
