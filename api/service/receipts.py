"""Idempotency: a receipt says where the log stood, which is enough to rebuild an answer."""

import base64
import hashlib
from collections.abc import Mapping
from typing import NamedTuple, Self

from pydantic_core import to_json

from api.errors import ServiceError
from domain.game.setups import NewPlayer

KEPT_PER_GAME = 64
CREATE_KEY_MS = 24 * 60 * 60 * 1000


class KeyedRequest(NamedTuple):
    """Digests only, so that the store holds neither keys nor tokens."""

    key: str
    request: str


class IdempotencyKey(NamedTuple):
    """A key as it was sent, with the token and the path that it came with."""

    text: str
    token: str | None
    path: str

    def with_body(self, fields: Mapping[str, object]) -> KeyedRequest:
        """`fields` are the body's values as read, so that its layout and dice may be respelt."""
        key = f"{self.text}\n{self.token or ''}".encode()
        request = to_json(
            [self.path, [(name, _canonical(fields[name])) for name in sorted(fields)]]
        )
        return KeyedRequest(_digest(key, 15), _digest(request, 9))


class Receipt(NamedTuple):
    request: str
    version: int
    expires_at: int
    deadline: int | None
    created: bool

    def pack(self) -> str:
        """As one string, so that a game's 64 receipts add little to reading its record."""
        request, version, expires_at, deadline, created = self
        return f"{request} {version} {expires_at} {deadline or 0} {created:d}"

    @classmethod
    def matching(cls, packed: str, keyed: KeyedRequest) -> Self:
        request, version, expires_at, deadline, created = packed.split()
        if request != keyed.request:
            raise ServiceError(
                "idempotency_key_reused",
                "This Idempotency-Key was already used for a different request. Use a new key.",
            )
        return cls(request, int(version), int(expires_at), int(deadline) or None, created == "1")


def with_receipt(receipts: Mapping[str, str], key: str, packed: str) -> dict[str, str]:
    kept = {**receipts, key: packed}
    if len(kept) > KEPT_PER_GAME:
        del kept[next(iter(kept))]
    return kept


def _canonical(value: object) -> object:
    match value:
        case NewPlayer(name, bot, None, None, None):
            return name, bot  # As stored receipts have it.
        case Mapping():
            return {key: _canonical(value[key]) for key in sorted(value)}
        case list() | tuple():
            return [_canonical(item) for item in value]
    return value


def _digest(data: bytes, size: int) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()[:size]).decode()
