"""The manual's Python client, made from today's document by this folder's generator."""

import re
import subprocess
import sys
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs/clients.md").read_text(encoding="utf-8")
EXCUSED = """
[mypy]
[mypy-yahtzee_client.client,yahtzee_client.api.online.watch_game]
ignore_errors = True
"""


def test_it_passes_mypy_and_plays_a_game_without_a_token(generator_bin, today_url, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    [config], [example] = (
        re.findall(f"```{kind}\n(.*?)```", GUIDE, re.S) for kind in ("yaml", "python")
    )
    (tmp_path / "config.yml").write_text(f"{config}post_hooks: []")  # They only tidy the code.
    (tmp_path / "example.py").write_text(example)
    (tmp_path / "mypy.ini").write_text(EXCUSED)
    run(
        *(generator_bin / "openapi-python-client", "generate", "--fail-on-warning"),
        *("--url", f"{today_url}/openapi.json", "--config", "config.yml"),
        *("--meta", "none", "--output-path", "yahtzee_client"),
    )
    python = generator_bin / "python"
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, ".")
    assert run(python, "example.py", today_url) == "finished 15\n"
