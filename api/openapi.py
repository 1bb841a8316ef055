"""The OpenAPI document: FastAPI's, completed with what it cannot see in the routes."""

from collections.abc import Iterator
from typing import Any

from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from api.http.describing import Json
from api.http.problems import Problem
from api.http.routing import Operation
from api.routes import ROUTES
from api.schemas.rendering import admission_view, game_view
from api.schemas.views import GameEvent
from api.service.access import Admission
from api.service.repository import Snapshot
from api.version import VERSION
from domain.game import judge
from domain.game.reducer import apply, opening
from domain.game.setups import new_setup

TITLE = "Yahtzee Server"
_DESCRIPTION = """\
To play, **create a game**, then **roll**, **reroll** and **score** with its `id`. Every answer
holds the whole game, with the legal `actions` and scoring `options`, so a client needs no rules.

- A body is JSON whatever its `Content-Type`. No body means `{}`, and `null` means left out.
- Every field of an answer is always present, and null where it does not apply.
- A refusal is `application/problem+json` with a stable `code`, and changes nothing.
  Only a 503 can leave that in doubt; a retry with the same `Idempotency-Key` settles it.
- In an online game, put your `token` into **Authorize**.

Yahtzee is a trademark of Hasbro, which is not connected with this project.
"""
_TAGS = {
    "Games": "Play on one screen or online, with the server's dice or your own.",
    "Online": "Seats and live updates. Create the game with `online: true`.",
    "Coach": "Exact advice, odds and review.",
    "Rolls": "Five dice outside any game, and the card's layout.",
    "Digits": "Sorting by counting.",
    "Simulations": "How long four of a kind takes.",
    "Operations": "For probes and monitoring.",
}
_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "The `token` from creating or joining an online game. Other games need none.",
}
# The operations whose answer has the `id` that these paths take.
_ID_SOURCES = {
    "createGame": "/v1/games/{id}",
    "createRematch": "/v1/games/{id}",
    "simulateFourOfAKind": "/v1/simulations/{id}",
}


def document() -> Json:
    spec = get_openapi(
        title=TITLE,
        version=VERSION,
        description=_DESCRIPTION,
        routes=ROUTES,
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
    )
    spec["components"]["securitySchemes"] = {"token": _TOKEN}
    schemas = spec["components"]["schemas"]
    for kind in (Problem, GameEvent):
        schemas |= {name: body for name, body in _schemas_of(kind) if name not in schemas}
    spec["components"]["schemas"] = dict(sorted(schemas.items()))
    for route in _operations():
        [method] = route.methods or set()
        _complete(spec["paths"][route.path][method.lower()], route)
    for name, example in _game_examples().items():
        schemas[name]["examples"] = [example]
    tidied: Json = _tidy(spec)
    return tidied


def _tidy(node: Any) -> Any:
    """Drops titles that only repeat a field's name, and undoes FastAPI's `6.0` for a bound of 6."""
    if isinstance(node, list):
        return [_tidy(item) for item in node]
    if not isinstance(node, dict):
        return int(node) if isinstance(node, float) and node.is_integer() else node
    for field in node.get("properties", {}).values():
        field.pop("title", None)
    return {key: _tidy(value) for key, value in node.items()}


def _operations() -> Iterator[Operation]:
    return (route for route in ROUTES if isinstance(route, Operation) and route.include_in_schema)


def _schemas_of(kind: type) -> Iterator[tuple[str, Json]]:
    schema = TypeAdapter(kind).json_schema(
        mode="serialization", ref_template="#/components/schemas/{model}"
    )
    yield from schema.pop("$defs").items()
    yield kind.__name__, schema


def _complete(operation: Json, route: Operation) -> None:
    if model := route.body_model:
        body = operation["requestBody"]
        body["required"] = not _accepts_nothing(model)
        body["content"]["application/json"]["examples"] = {
            name: {"value": value} for name, value in model.examples.items()
        }
    if prefix := _ID_SOURCES.get(route.operation_id or ""):
        operation["responses"]["201"]["links"] = _links(prefix)


def _accepts_nothing(model: Any) -> bool:
    try:
        model.model_validate({})
    except ValueError:
        return False
    return True


def _links(prefix: str) -> Json:
    links = {}
    for route in _operations():
        if route.path.startswith(prefix):
            parameters = {"id": "$response.body#/id"}
            if "{seat}" in route.path:
                parameters["seat"] = "$response.body#/players/0/seat"
            links[route.unique_id] = {"operationId": route.unique_id, "parameters": parameters}
    return links


def _game_examples() -> Json:
    """Real answers, where Swagger UI would invent impossible ones."""
    new = opening(new_setup("6b1f0c9d4e7a42358c0de1a9b3f57d20"))
    snapshot = Snapshot("Zk3q0Jm1R8u5Xo2bV7nYcA", new, 1_798_804_800_000, None)
    rolled = snapshot._replace(game=apply(new, judge.roll(new)))
    views = {"GameWithAccess": admission_view(Admission(snapshot)), "Game": game_view(rolled)}
    examples: Json = to_jsonable_python(views)
    return examples
