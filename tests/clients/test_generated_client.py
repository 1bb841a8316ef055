"""A TypeScript client generated from openapi.json."""

import json
import re
from pathlib import Path

import pytest

from tests.support.client import ok

HERE = Path(__file__).parent
EXAMPLE = (HERE / "example.ts").read_text(encoding="utf-8")
PLAY = """
import { playGame } from "./build/example.js";
console.log(JSON.stringify(await playGame(process.argv[1])));
"""
# Asks the compiler's own parser, which tells `x as T` from the word "as" in a comment.
LIST_ESCAPES = """
import ts from "typescript";
const visit = (node) => {
  if (ts.isAssertionExpression(node) || ts.isNonNullExpression(node)
      || node.kind === ts.SyntaxKind.AnyKeyword) console.log(node.getText());
  ts.forEachChild(node, visit);
};
visit(ts.createSourceFile("example.ts", process.argv[1], ts.ScriptTarget.Latest, true));
"""


def node(workspace, script, argument):
    return workspace.run("node", "--no-warnings", "--input-type=module", "--eval", script, argument)


@pytest.fixture(scope="module")
def compiled(workspace):
    """Compiles the example, and precision.ts, which holds the claims about the types."""
    workspace.run("npm", "run", "generate")
    workspace.run("npm", "run", "compile")
    return workspace


def test_the_example_plays_a_whole_game(compiled, memory_api):
    game = json.loads(node(compiled, PLAY, str(memory_api.base_url)))
    assert game["end_reason"] == "completed"
    review = ok(memory_api.get(f"/v1/games/{game['id']}/review"))["players"][0]
    assert (review["total"], review["loss"]) == (game["players"][0]["total"], 0)


def test_the_example_has_no_way_round_the_types(workspace):
    escapes = node(workspace, LIST_ESCAPES, f"{EXAMPLE}\nlet planted: any = [1 as 2, a!];")
    assert escapes.splitlines() == ["any", "1 as 2", "a!"]
    assert "@ts-" not in EXAMPLE


def test_the_compiler_rejects_a_misuse_of_the_api(compiled):
    mistakes = {
        "{id}/roll": "{id}/throw",
        '=== "playing"': '=== "running"',
        "best.category": "best.keep_faces",
        "const body = { keep_faces: best.keep_faces }": "const body = { reroll: game.turn.thrown }",
    }
    source = EXAMPLE
    for right, wrong in mistakes.items():
        source = source.replace(right, wrong)
    example = compiled.tools / "example.ts"
    example.write_text(source, encoding="utf-8")
    try:
        report = compiled.attempt("npm", "run", "compile", "--", "--noEmit").stdout
    finally:
        example.write_text(EXAMPLE, encoding="utf-8")
    lines = source.splitlines()
    rejected = [lines[int(line) - 1] for line in re.findall(r"^example\.ts\((\d+)", report, re.M)]
    assert [wrong for wrong in mistakes.values() if wrong not in "\n".join(rejected)] == []


def test_the_lock_file_names_no_registry():
    packages = json.loads((HERE / "package-lock.json").read_text(encoding="utf-8"))["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
