"""A request, with its headers and parameters read into values."""

import re

from starlette.requests import Request
from starlette.types import Receive, Scope

from api.http.conditions import Conditions, read_tags
from api.http.problems import Place, invalid
from api.schemas.requests import Body
from api.service.games import Ask
from api.service.receipts import RetryKey
from api.wiring import Services
from domain.parsing.text import quote

MAX_COUNT = 2**53 - 1
KEY_PATTERN = '^(?:[!#-~][ !#-~]{14,253}[!#-~]|"[ !#-~]{16,255}")$'
_KEY = re.compile(KEY_PATTERN)


class Call(Request):
    def __init__(self, scope: Scope, receive: Receive) -> None:
        super().__init__(scope, receive)
        self.services: Services = scope["app"].services
        self._header_names = dict(scope["headers"]).keys()

    @property
    def id(self) -> str:
        resource_id: str = self.scope["path_params"]["id"]
        return resource_id

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return client[0] if client else ""

    def header(self, name: bytes) -> str | None:
        """A header's value; repeated lines count as one list."""
        if name not in self._header_names:
            return None
        lines = [value.strip() for key, value in self.scope["headers"] if key == name]
        return b", ".join(lines).decode("latin-1")

    def path_to(self, path: str) -> str:
        return f"{self.scope.get('root_path', '').rstrip('/')}{path}"

    def seat(self) -> int:
        return _count("path", "seat", self.path_params["seat"])

    def after(self) -> int | None:
        text = self.query_params.get("after")
        return None if text is None else _count("query", "after", text)

    def last_event_id(self) -> int | None:
        text = self.header(b"last-event-id")
        return _count("header", "Last-Event-ID", text) if text else None

    def conditions(self) -> Conditions:
        return Conditions(
            read_tags("If-Match", self.header(b"if-match")),
            read_tags("If-None-Match", self.header(b"if-none-match")),
        )

    def token(self) -> str | None:
        """None too for another scheme, which a proxy in front may use for its own purposes."""
        scheme, _, token = (self.header(b"authorization") or "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None

    def retry_key(self, body: Body | None) -> RetryKey | None:
        key = self.header(b"idempotency-key")
        if key is None:
            return None
        if not _KEY.fullmatch(key):
            raise invalid(
                "header",
                "Idempotency-Key",
                "Expected 16 to 255 printable ASCII characters, such as a UUID.",
            )
        route = self.scope["route"].path.format_map(self.path_params)
        return RetryKey.of(key.strip('"'), self.token(), route, body.given() if body else {})

    def ask(self, body: Body | None = None) -> Ask:
        return Ask(self.id, self.token(), self.retry_key(body), self.conditions().check_change)


def _count(place: Place, name: str, text: str) -> int:
    if not (re.fullmatch("[0-9]{1,16}", text) and int(text) <= MAX_COUNT):
        raise invalid(place, name, f"Expected a whole number from 0 up, not {quote(text)}.")
    return int(text)
