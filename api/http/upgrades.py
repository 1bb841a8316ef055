"""Offers to change protocol, when the app runs under a server that mishandles them."""

from starlette.types import Scope

from api.errors import ServiceError


def refuse_if_dropped(scope: Scope) -> None:
    """Call this for a body that came empty, before it is taken for `{}`.

    uvicorn's default parser drops the body of a request that offers an upgrade. A chunked body
    announces no length, so only these headers show the loss.
    """
    headers = dict(scope["headers"])
    if (
        b"transfer-encoding" in headers
        and b"upgrade" in headers
        and any(
            name == b"connection" and b"upgrade" in value.lower()
            for name, value in scope["headers"]
        )
    ):
        raise ServiceError(
            "malformed_request",
            "The chunked body did not arrive. Send the request without its Upgrade header.",
        )
