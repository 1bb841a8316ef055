"""Chance as a function of a seed, so that anyone holding the seed can check it."""

import hashlib
import hmac
import secrets
from functools import lru_cache


def new_seed() -> str:
    # It must stay within 64 bytes. HMAC replaces a longer key by its SHA-256, which we publish.
    return secrets.token_hex(16)


@lru_cache(1024)  # Every response about a game shows it.
def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def draw(seed: str, label: str) -> int:
    """A 256-bit number fixed by the seed and the label."""
    return int.from_bytes(hmac.digest(seed.encode(), label.encode(), "sha256"), "big")
