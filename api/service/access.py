"""Tokens and invites. All derive from one secret a game, so joining stores nothing more."""

import base64
import hmac
import re
import secrets
from typing import NamedTuple

from api.errors import ServiceError
from api.service.snapshots import Snapshot

_TOKEN = re.compile(r"([0-9]{1,15})_[A-Za-z0-9_-]+")


class Admission(NamedTuple):
    """A game with what its creator or a joiner is handed. Only an online game hands anything."""

    snapshot: Snapshot
    token: str | None = None
    invite: str | None = None
    seats: list[int] | None = None


def admit(snapshot: Snapshot, secret: str | None, principal: int) -> Admission:
    if secret is None:
        return Admission(snapshot)
    return Admission(
        snapshot,
        _token_for(secret, principal),
        invite_for(secret),
        snapshot.game.seats_of(principal),
    )


def new_secret() -> str:
    return secrets.token_hex(16)


def _token_for(secret: str, principal: int) -> str:
    return f"{principal}_{_sign(secret, f'token:{principal}')}"


def invite_for(secret: str) -> str:
    return _sign(secret, "invite")


def principal_of(secret: str, token: str | None) -> int:
    if token is None:
        raise ServiceError(
            "token_required",
            "This is an online game: send your token as Authorization: Bearer <token>.",
        )
    form = _TOKEN.fullmatch(token)
    if not (form and _same(token, _token_for(secret, int(form[1])))):
        raise ServiceError("token_required", "This token does not belong to this game.")
    return int(form[1])


def require_invite(secret: str, invite: str) -> None:
    if not _same(invite.strip(), invite_for(secret)):
        raise ServiceError("bad_invite", "This invite does not belong to this game.")


def _sign(secret: str, purpose: str) -> str:
    signature = hmac.digest(secret.encode(), purpose.encode(), "sha256")[:24]
    return base64.urlsafe_b64encode(signature).decode()


def _same(given: str, expected: str) -> bool:
    return hmac.compare_digest(given.encode(), expected.encode())
