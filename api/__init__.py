"""The Yahtzee service. Only `create_app` is public."""

from api.app import create_app

__all__ = ["create_app"]
