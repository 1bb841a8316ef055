"""The Yahtzee service. Only `create_app` is public."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["create_app"]


def create_app(**settings: Any) -> "FastAPI":
    """The ASGI application. An argument such as `ttl_seconds=60` overrides its variable.

    Raises `ValueError` for a bad setting.
    """
    # These take a second to import, which `yahtzee-server --version` should not wait for.
    from api.app import build_app
    from api.settings import load_settings

    return build_app(load_settings(**settings))
