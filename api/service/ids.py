"""The ids of games and simulations."""

import re
import secrets

_ID = re.compile(r"[A-Za-z0-9_-]{22}")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def could_be_id(text: str) -> bool:
    """Keeps whatever else a path may hold out of the store's keys."""
    return _ID.fullmatch(text) is not None
