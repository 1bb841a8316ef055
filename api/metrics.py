"""Prometheus metrics. Under several workers, each writes to a shared folder and any can report."""

import os
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple, get_args

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
    values,
)

from domain.game.state import EndReason

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)


_FILE_CHECK_SECONDS = 1.0


class _SharedFiles:
    """This process's files in the shared folder, which a cleaner of /tmp may delete at any time.

    prometheus_client would go on writing to the deleted files. It opens new ones only when the
    process's identifier changes, so the identifier includes a number that we can raise.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._renewals = 0
        self._next_check = 0.0

    def identifier(self) -> str:
        return f"{self._renewals}_{os.getpid()}"

    def renew_if_deleted(self, open_streams: Gauge) -> None:
        if time.monotonic() < self._next_check:
            return
        self._next_check = time.monotonic() + _FILE_CHECK_SECONDS
        kinds = ("histogram", "counter", "gauge_livesum")
        if all((self._folder / f"{kind}_{self.identifier()}.db").exists() for kind in kinds):
            return
        _make_shared_folder()
        [metric] = open_streams.collect()
        open_streams.set(0)  # The old file may still be there, and would be counted too.
        self._renewals += 1
        open_streams.set(metric.samples[0].value)


_shared_files: _SharedFiles | None = None


def manage_shared_files() -> None:
    """Call before any metric is made. It affects every metric, so only our own command calls it."""
    global _shared_files
    if folder := os.environ.get(SHARED_FOLDER_VARIABLE):
        _shared_files = _SharedFiles(Path(folder))
        values.ValueClass = values.MultiProcessValue(_shared_files.identifier)  # type: ignore[no-untyped-call]


class WebhookMetrics(NamedTuple):
    """Those of one type of event."""

    undelivered: Gauge
    delivered: Counter
    failed: Counter
    dropped: Counter


class Metrics:
    def __init__(self) -> None:
        if os.environ.get(SHARED_FOLDER_VARIABLE) == "":
            # prometheus_client would take this for the working folder, and write its files there.
            values.ValueClass = values.MutexValue
        _make_shared_folder()
        self._registry = CollectorRegistry()
        durations = Histogram(
            "yahtzee_http_request_duration_seconds",
            "Time from a request to the start of its response.",
            ("method", "route", "status"),
            buckets=_BUCKETS,
            registry=self._registry,
        )

        @cache
        def durations_of(method: str, route: str, status: int) -> Histogram:
            _make_shared_folder()  # The first of these opens a file.
            return durations.labels(method, route, status)

        self._durations_of = durations_of
        self.open_streams = Gauge(
            "yahtzee_event_streams",
            "Event streams that are open.",
            registry=self._registry,
            multiprocess_mode="livesum",
        )
        self.games_created = self._counter("games_created", "Games and rematches created.")
        finished = self._counter("games_finished", "Games that ended.", "end_reason")
        reasons = get_args(EndReason.__value__)
        self.games_finished = {reason: finished.labels(reason) for reason in reasons}
        self._undelivered = Gauge(
            "yahtzee_webhook_events_undelivered",
            "Webhook events that are waiting in the store, for all servers.",
            ("type",),
            registry=self._registry,
            multiprocess_mode="mostrecent",
        )
        self._attempts = self._counter(
            "webhook_attempts", "Attempts to deliver a webhook event.", "type", "outcome"
        )
        self._dropped = self._counter(
            "webhook_events_dropped", "Webhook events that were given up on.", "type"
        )

    def of_webhooks(self, event_type: str) -> WebhookMetrics:
        return WebhookMetrics(
            self._undelivered.labels(event_type),
            self._attempts.labels(event_type, "delivered"),
            self._attempts.labels(event_type, "failed"),
            self._dropped.labels(event_type),
        )

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        self._durations_of(method, route, status).observe(seconds)
        if _shared_files:
            _shared_files.renew_if_deleted(self.open_streams)

    def exposition(self) -> bytes:
        folder = _make_shared_folder()
        if not folder:
            return generate_latest(self._registry)
        _forget_dead_workers(folder)
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)

    def _counter(self, name: str, description: str, *labels: str) -> Counter:
        return Counter(f"yahtzee_{name}_total", description, labels, registry=self._registry)


def _make_shared_folder() -> Path | None:
    if not (name := os.environ.get(SHARED_FOLDER_VARIABLE)):
        return None
    folder = Path(name)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _forget_dead_workers(folder: Path) -> None:
    """A killed worker's streams are gone, but its file still counts them."""
    if os.name != "posix":
        return  # Elsewhere signal 0 is not a harmless probe.
    for file in folder.glob("gauge_livesum_*.db"):
        try:
            os.kill(int(file.stem.rpartition("_")[2]), 0)
        except (ProcessLookupError, PermissionError):  # Another user's process may have its id.
            file.unlink(missing_ok=True)
