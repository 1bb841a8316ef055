"""Programs written against a release's OpenAPI document and Python names still work."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from comparing import Comparison
from releases import FIRST, LATEST

from tests.support.client import Client, ok
from tests.support.processes import environment

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture
def run(tmp_path):
    """Runs away from the checkout, so that each Python finds only its own installation."""

    def run(*command, **variables):
        done = subprocess.run(
            command, cwd=tmp_path, env=environment({}) | variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture
def released(release):
    return json.loads((release.source / "openapi.json").read_bytes())


def operations(document):
    """With the tag, since generators name a client's modules after it."""
    return {
        (operation["operationId"], method, path, operation["tags"][0])
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }


def test_no_operation_or_schema_is_renamed(released, today_url):
    with Client(today_url) as api:
        todays = ok(api.get("/openapi.json"))
    assert operations(released) - operations(todays) == set()
    assert released["components"]["schemas"].keys() - todays["components"]["schemas"] == set()


@pytest.mark.parametrize("release_name", [FIRST, LATEST])
def test_a_generated_client_parses_every_response(
    run, released, release, generator_bin, today_url, tmp_path
):
    (tmp_path / "config.yml").write_text("post_hooks: []")  # They only tidy the code.
    run(
        *(generator_bin / "openapi-python-client", "generate", "--fail-on-warning"),
        *("--path", release.source / "openapi.json", "--config", "config.yml"),
        *("--meta", "none", "--output-path", "yahtzee_client"),
    )
    program = PROGRAMS / "generated_client.py"
    called = run(
        generator_bin / "python", program, today_url, release.name, PYTHONPATH=str(tmp_path)
    )
    names = {name.lower() for name, *_ in operations(released)}
    assert set(called.replace("_", "").split()) == names


def test_the_python_examples_pass(run, release):
    run(sys.executable, "-m", "doctest", release.source / "docs/python.md")


def test_python_calls_give_what_they_gave(run, released, release):
    schemas = released["components"]["schemas"].values()
    fields = sorted({name for schema in schemas for name in schema.get("properties", ())})
    old, new = (
        json.loads(run(*python, PROGRAMS / "python_names.py", *fields))
        for python in (release.python, [sys.executable])
    )
    assert list(Comparison().differences(old, new)) == []
