"""Imports run one way: routes, HTTP, services, stores, domain."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WEB = ("fastapi", "starlette", "uvicorn")
FORBIDDEN = {
    "domain": ("api", *WEB, "redis", "asyncio", "time", "datetime", "random"),
    "api/stores": ("domain", "api.schemas", "api.service", "api.http", "api.routes", *WEB),
    "api/service": ("api.schemas", "api.http", "api.routes", "redis", *WEB),
    "api/schemas": ("api.stores", "api.http", "api.routes", *WEB),
    "api/http": ("api.stores", "api.routes"),
    "api/routes": ("api.stores",),
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_a_layer_imports_nothing_above_it(layer):
    imports = [(path, name) for path in (ROOT / layer).rglob("*.py") for name in imported(path)]
    forbidden = tuple(f"{name}." for name in FORBIDDEN[layer])
    assert imports
    assert [(path, name) for path, name in imports if f"{name}.".startswith(forbidden)] == []
