"""yahtzee-client as `npm pack` makes it, installed outside the checkout, and its types."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.programs import require

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "api/web/client"
EXAMPLES = [
    example
    for page in (ROOT / "docs/clients.md", PACKAGE / "README.md")
    for example in re.findall(r"```js\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
]
PRINTED = [r"\[ [01, ]+ \] true\n", r"playing 1\nmust_roll_first\n", r"\[ [01, ]+ \] true\n"]
MEMBERS = """
import { Yahtzee } from "yahtzee-client";
const api = new Yahtzee({ baseUrl: process.argv[2] });
const session = await api.create();
session.close();
const members = (object) =>
  Object.getOwnPropertyNames(Object.getPrototypeOf(object)).filter((key) => key !== "constructor");
console.log(JSON.stringify({ Yahtzee: members(api), Session: members(session) }));
"""


def run(folder, program, *arguments):
    command = [require(program), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    app = tmp_path_factory.mktemp("app")
    (app / "package.json").write_text('{"type": "module"}')
    archive = run(app, "npm", "pack", "--silent", PACKAGE).strip()
    run(app, "npm", "install", "--offline", "--no-audit", "--no-fund", f"./{archive}")
    return app


@pytest.mark.parametrize(
    ("example", "printed"),
    list(zip(EXAMPLES, PRINTED, strict=True)),
    ids=["duel", "screen", "readme"],
)
def test_the_examples_run_and_exit(app, server, example, printed):
    (app / "example.js").write_text(example.replace("http://localhost:8000", str(server.base_url)))
    assert re.fullmatch(printed, run(app, "node", "example.js"))


def test_the_examples_compile_and_the_types_declare_exactly_what_exists(app, server, node_modules):
    for number, example in enumerate(EXAMPLES):
        typed = example.replace("play(me)", "play(me: import('yahtzee-client').Session)")
        (app / f"example{number}.ts").write_text(typed)
    (app / "members.js").write_text(MEMBERS)
    members = json.loads(run(app, "node", "members.js", str(server.base_url)))
    (app / "members.ts").write_text(
        "".join(
            f"export const {name}: Record<keyof import('yahtzee-client').{name}, null> ="
            f" {json.dumps(dict.fromkeys(names))};\n"
            for name, names in members.items()
        )
    )
    shutil.copy(Path(__file__).with_name("misuse.ts"), app)
    flags = ["--strict", "--noEmit", "--target", "es2022", "--module", "nodenext"]
    run(app, "node", node_modules / "typescript/bin/tsc", *flags, *app.glob("*.ts"))


def test_the_types_are_those_of_todays_openapi_document(tmp_path, node_modules):
    script, types = "tests/js_client/write-types.mjs", "api/web/client/schemas.d.ts"
    for file in (script, types, "tests/clients/package.json"):
        (tmp_path / file).parent.mkdir(parents=True)
    for file in (script, "openapi.json"):
        shutil.copy(ROOT / file, tmp_path / file)
    (tmp_path / "node_modules").symlink_to(node_modules)
    run(tmp_path, "node", script)
    is_current = (tmp_path / types).read_bytes() == (ROOT / types).read_bytes()
    assert is_current, f"{types} is stale: run `make openapi`."
