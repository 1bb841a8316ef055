"""Prometheus metrics. Under several workers, each writes to a shared folder and any can report."""

import os
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Gauge, Histogram, generate_latest, multiprocess

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        durations = Histogram(
            "yahtzee_http_request_duration_seconds",
            "Time from a request to the start of its response.",
            ("method", "route", "status"),
            buckets=_BUCKETS,
            registry=self._registry,
        )
        self._durations_of = cache(durations.labels)
        self.open_streams = Gauge(
            "yahtzee_event_streams",
            "Event streams that are open.",
            registry=self._registry,
            multiprocess_mode="livesum",
        )

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._durations_of(method, route, status).observe(seconds)

    def exposition(self) -> bytes:
        folder = os.environ.get(SHARED_FOLDER_VARIABLE)
        if not folder:
            return generate_latest(self._registry)
        _forget_dead_workers(Path(folder))
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


def _forget_dead_workers(folder: Path) -> None:
    """A killed worker's streams are gone, but its file still counts them."""
    if os.name != "posix":
        return  # Elsewhere signal 0 is not a harmless probe.
    for file in folder.glob("gauge_livesum_*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except (ProcessLookupError, PermissionError):  # Another user's process may have its id.
            file.unlink(missing_ok=True)
