import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require

ROOT = Path(__file__).parents[2]
LEFT_BEHIND = shutil.ignore_patterns("node_modules", "build", "yahtzee.d.ts", "__pycache__")


class Workspace:
    """A copy of what the Node tools read, so that they and the tests may write there freely."""

    def __init__(self, root, node_modules):
        self.root = root
        self.page = shutil.copytree(ROOT / "api/web", root / "api/web")
        self.tools = shutil.copytree(
            ROOT / "tests/clients", root / "tests/clients", ignore=LEFT_BEHIND
        )
        shutil.copy(ROOT / "openapi.json", root)
        (self.tools / "node_modules").symlink_to(node_modules)

    def attempt(self, program, *arguments):
        return subprocess.run(
            [require(program), *arguments],
            cwd=self.tools,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )

    def run(self, program, *arguments):
        result = self.attempt(program, *arguments)
        assert result.returncode == 0, result.stdout
        return result.stdout


@pytest.fixture(scope="session")
def workspace(tmp_path_factory, node_modules):
    return Workspace(tmp_path_factory.mktemp("clients"), node_modules)
