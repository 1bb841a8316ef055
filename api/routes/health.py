"""Probes and metrics."""

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.responses import PlainTextResponse, Response

from api.http import describing as spec
from api.http.answers import answer
from api.http.call import Call
from api.http.routing import new_router
from api.schemas.views import Health

router = new_router("", "Operations")


@router.get("/healthz", **spec.operation(Health, "The process is up."))
async def check_health(call: Call) -> Response:
    """Check the process.

    For a liveness probe. It does not touch the store.
    """
    return answer(Health(status="ok"))


@router.get("/readyz", **spec.operation(Health, "The store answers.", "store_unavailable"))
async def check_readiness(call: Call) -> Response:
    """Check the store.

    For a readiness probe.
    """
    await call.services.store.ping()
    return answer(Health(status="ok"))


@router.get("/metrics", response_class=PlainTextResponse, **spec.operation(None, "The metrics."))
async def get_metrics(call: Call) -> Response:
    """Read the metrics.

    In Prometheus's text format, summed over all workers.
    """
    return Response(call.services.metrics.exposition(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
