"""Biome's lint and format check of the page's JavaScript and CSS."""

import re

import pytest

LINT = ["npm", "run", "lint", "--", "--max-diagnostics=none", "--reporter=github"]


@pytest.fixture
def append_to(workspace):
    """Adds text to a file of the workspace for the length of one test."""
    originals = {}

    def append_to(path, text):
        originals[path] = path.read_bytes()
        path.write_bytes(originals[path] + text.encode())

    yield append_to
    for path, content in originals.items():
        path.write_bytes(content)


def test_the_page_is_clean(workspace):
    result = workspace.attempt("npm", "run", "lint")
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("pattern", "mistake", "rule"),
    [
        ("*.js", "misspelt();\n", "noUndeclaredVariables"),
        ("*.js", 'import { spare } from "./spare.js";\n', "noUnusedImports"),
        ("*.css", "\np {\n  colour: red;\n}\n", "noUnknownProperty"),
        ("*.css", "p{color:red}", "format"),
    ],
    ids=["a name", "an import", "a property", "the format"],
)
def test_an_error_in_any_file_of_the_page_is_found(workspace, append_to, pattern, mistake, rule):
    files = set(workspace.page.rglob(pattern))
    for file in files:
        append_to(file, mistake)
    result = workspace.attempt(*LINT)
    assert result.returncode != 0
    reported = re.findall(rf"title=[\w/]*{rule},file=([^,]+)", result.stdout)
    assert {(workspace.tools / path).resolve() for path in reported} == files != set()
