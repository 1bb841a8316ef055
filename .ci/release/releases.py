"""The past releases, taken from git history, and today's code, each as a server to start."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import Process

ROOT = Path(__file__).parents[2]
COMMITS = {
    "1047ee5": "1047ee54fe03bca24e171dcdf4b6c38691090a26",
    "216a27d": "216a27df52e91b1925fd7c49d02a4d34def015d8",
}
FIRST, LATEST = COMMITS


class Release:
    """A release's source in a folder, which `python` imports in place of today's code."""

    def __init__(self, name, folder):
        archive = subprocess.run(["git", "archive", COMMITS[name]], cwd=ROOT, capture_output=True)
        if archive.returncode:
            pytest.fail(f"Commit {name} is needed. In a shallow clone, run: git fetch --unshallow")
        subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
        # It shares our installed dependencies, except those that it pinned to another version.
        if pins := _pins(folder) - _pins(ROOT):
            pip("install", "--no-deps", "--target", folder, *pins)
        self.name = name
        self.source = folder
        self.python = ["env", f"PYTHONPATH={folder}", sys.executable, "-P"]
        # If it imported today's code, every comparison would pass.
        imported = subprocess.check_output([*self.python, "-c", "import api; print(api.__file__)"])
        assert Path(imported.decode().strip()).is_relative_to(folder)

    def server(self, **settings):
        # A minute off the default, so that a stored expiry differs from one worked out again.
        settings = {"ttl_seconds": 604_800 - 60, **settings}
        return Process([*self.python, "-c", "from api.cli import main; main()"], settings)


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def _pins(source):
    return set((source / "requirements/runtime.txt").read_text().splitlines())
