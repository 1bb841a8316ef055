"""The ids of games and simulations."""

import re
import secrets

_ID = re.compile(r"[A-Za-z0-9_-]{22}")


def new_id() -> str:
    return secrets.token_urlsafe(16)


def could_be_id(text: str) -> bool:
    """Checked before a look-up, so that arbitrary text from a URL never becomes a store's key."""
    return _ID.fullmatch(text) is not None
