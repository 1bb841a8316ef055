"""Delivering webhook events, signed as Standard Webhooks specifies (standardwebhooks.com)."""

import asyncio
import base64
import hmac
import time

import httpx
from pydantic_core import from_json

from api.clock import now_ms
from api.metrics import Metrics
from api.service.repository import Repository, whose_turn
from api.service.tasks import TaskRunner, log
from api.settings import Settings, SettingsError, WebhookType, webhook_key
from api.stores.base import Task, TaskQueues
from api.version import VERSION

TIMEOUT_SECONDS = 10.0
FIRST_RETRY_MS = 1000
GIVE_UP_AFTER_MS = 24 * 60 * 60 * 1000
MAX_UNDELIVERED = 100_000
_MAX_RETRY_MS = 60 * 60 * 1000
_WARNING_SECONDS = 60


class Webhooks(TaskRunner):
    """Delivers the events of one type."""

    def __init__(
        self,
        event_type: WebhookType,
        settings: Settings,
        queues: TaskQueues,
        repository: Repository,
        metrics: Metrics,
    ) -> None:
        # The lease outlasts an attempt, so that two servers do not send one event at once.
        super().__init__(queues, event_type, lease_ms=round(1500 * TIMEOUT_SECONDS))
        assert settings.webhook_url is not None
        assert settings.webhook_secret is not None
        url = httpx.URL(settings.webhook_url.get_secret_value())
        # httpx logs each request's URL, so a password in it is sent separately.
        self._url = url.copy_with(userinfo=b"")
        self._auth = (url.username, url.password) if url.userinfo else None
        self._key = webhook_key(settings.webhook_secret)
        try:
            self._tls = httpx.create_ssl_context()
        except OSError as error:
            raise SettingsError(f"SSL_CERT_FILE: {error.strerror}") from None
        self._type = event_type
        self._repository = repository
        self._metrics = metrics.of_webhooks(event_type)
        self._excess = 0
        self._next_warnings: dict[str, float] = {}

    async def run(self) -> None:
        async with httpx.AsyncClient(
            auth=self._auth,
            headers={"content-type": "application/json", "user-agent": f"yahtzee-server/{VERSION}"},
            timeout=None,  # httpx would time each read apart. `_post` times the whole attempt.
            trust_env=False,
            verify=self._tls,
        ) as self._client:
            await super().run()

    def polled(self, queue_length: int) -> None:
        self._metrics.undelivered.set(queue_length)
        self._excess = queue_length - MAX_UNDELIVERED

    async def handle(self, task: Task) -> int | None:
        if self._excess > 0:
            self._excess -= 1
            self._drop(f"more than {MAX_UNDELIVERED:,} are undelivered")
            return None
        if self._type == "turn.started" and await self._turn_is_over(task):
            return None
        failure = await self._post(task)
        if failure is None:
            self._metrics.delivered.inc()
            return None
        self._metrics.failed.inc()
        self._warn("A %s webhook failed: %s.", failure)
        age = now_ms() - task.first_due_at
        if age >= GIVE_UP_AFTER_MS:
            self._drop("it has failed for 24 hours")
            return None
        # Waiting for half of the event's age backs off exponentially, with no count of attempts.
        return now_ms() + min(max(age // 2, FIRST_RETRY_MS), _MAX_RETRY_MS)

    async def _turn_is_over(self, task: Task) -> bool:
        shown = from_json(task.body)["data"]["game"]
        record = await self._repository.find(task.game_id)
        return record is None or whose_turn(record.game) != (shown["round"], shown["turn"]["seat"])

    async def _post(self, task: Task) -> str | None:
        """Why the attempt failed, in words that are safe to log. None if it worked."""
        timestamp = str(now_ms() // 1000)
        signature = hmac.digest(self._key, f"{task.id}.{timestamp}.".encode() + task.body, "sha256")
        headers = {
            "webhook-id": task.id,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{base64.b64encode(signature).decode()}",
        }
        try:
            async with (
                asyncio.timeout(TIMEOUT_SECONDS),
                # As a stream, so that the response's body is never read.
                self._client.stream("POST", self._url, content=task.body, headers=headers) as reply,
            ):
                return None if reply.is_success else f"the receiver returned {reply.status_code}"
        except TimeoutError:
            return f"no response in {TIMEOUT_SECONDS:g} seconds"
        except httpx.ConnectError as error:
            return f"could not connect ({error})"
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            return type(error).__name__  # Its message may quote the response.

    def _drop(self, reason: str) -> None:
        self._metrics.dropped.inc()
        self._warn("A %s webhook was dropped, because %s.", reason)

    def _warn(self, message: str, cause: str) -> None:
        """Each message is logged once a minute at most. The metrics count every case."""
        if time.monotonic() >= self._next_warnings.get(message, 0):
            self._next_warnings[message] = time.monotonic() + _WARNING_SECONDS
            log.warning(message, self._type, cause)
