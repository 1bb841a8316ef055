"""Probes and metrics."""

from fastapi import Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from api.http.response_docs import problems
from api.http.routing import Router
from api.routes.dependencies import (
    AppServices,
)
from api.schemas import views

router = Router("", "Operations")


@router.get("/healthz", response_description="The process is up.", responses=problems())
async def check_health() -> views.Health:
    """Check the process.

    For a liveness probe. It does not touch the store.
    """
    return views.Health(status="ok")


@router.get(
    "/readyz", response_description="The store is ready.", responses=problems("store_unavailable")
)
async def check_readiness(services: AppServices) -> views.Health:
    """Check the store.

    For a readiness probe. It fails while the store is down or read-only.
    """
    await services.store.ping()
    return views.Health(status="ok")


@router.get(
    "/metrics",
    response_class=PlainTextResponse,
    response_description="The metrics.",
    responses=problems(),
)
async def get_metrics(services: AppServices) -> Response:
    """Read the metrics.

    In Prometheus's text format, summed over all workers.
    """
    return Response(services.metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
