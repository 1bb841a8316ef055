"""Turning whatever goes wrong into a problem answer."""

import asyncio
import logging

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match

from api.errors import ServiceError
from api.http.problems import problem_response
from domain.errors import InputError, RuleError

log = logging.getLogger("yahtzee")


def response_for(error: Exception | asyncio.CancelledError) -> Response:
    match error:
        case ServiceError() | RuleError() | InputError():
            return problem_response(error)
        case ClientDisconnect():
            return problem_response(ServiceError("malformed_request", "The body was cut short."))
        case asyncio.CancelledError():
            return problem_response(ServiceError("busy", "The server is stopping.", retry_after=1))
    log.error("A request failed.", exc_info=error)
    return problem_response(
        ServiceError("internal_error", "The server failed to handle this request.")
    )


async def no_such_route(request: Request, error: Exception) -> Response:
    """Handles the router's 404 and 405."""
    assert isinstance(error, HTTPException)
    if error.status_code == 404:
        detail = "There is no such path. The routes are listed at /docs."
        return problem_response(ServiceError("not_found", detail))
    allowed = ", ".join(_methods_at(request))
    error = ServiceError("method_not_allowed", f"This path takes {allowed}.")
    return problem_response(error, {"Allow": allowed})


def _methods_at(request: Request) -> list[str]:
    # The router would name only the methods of the first route with this path.
    routes = [r for r in request.app.routes if r.matches(request.scope)[0] is not Match.NONE]
    methods = {
        method
        for route in routes
        if route.path == routes[0].path
        for method in getattr(route, "methods", ())
    } or {"GET"}  # Static files.
    return sorted(methods | {"HEAD"} if "GET" in methods else methods)
