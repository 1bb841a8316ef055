"""Parses and validates store URLs. No error here quotes a URL, since it may hold a password."""

from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qs, unquote, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import SSLConnection, parse_url
from redis.exceptions import RedisError

StoreKind = Literal["memory", "sqlite", "redis", "cluster"]

_MEMORY = "memory://"
_SQLITE = "sqlite:///"
_KINDS: dict[str, StoreKind] = {
    _MEMORY: "memory",
    "sqlite://": "sqlite",
    "redis://": "redis",
    "rediss://": "redis",
    "unix://": "redis",
    "redis+cluster://": "cluster",
    "rediss+cluster://": "cluster",
}

# redis-py takes other options too, but as Python objects, which a URL cannot give.
_PASSED_ON = ("host", "port", "path", "db", "username", "password", "client_name")
_TLS_PREFIX = "ssl_"
# The store needs its replies as RESP2 bytes, and does its own pooling, timeouts and retries.
_IGNORED = (
    "protocol",
    "legacy_responses",
    "decode_responses",
    "encoding",
    "encoding_errors",
    "lib_name",
    "lib_version",
    "max_connections",
    "health_check_interval",
    "socket_timeout",
    "socket_connect_timeout",
    "socket_keepalive",
    "socket_read_size",
    "retry",
    "retry_on_timeout",
    "retry_on_error",
)
_NOT_FOR_CLUSTERS = ("db", "ssl_ca_path", "ssl_password")
_MALFORMED = "has a bad host, port, database or option; percent-encode any / ? # in a password"


def kind_of(url: str) -> StoreKind:
    for prefix, kind in _KINDS.items():
        if url.lower().startswith(prefix):
            return kind
    raise ValueError(f"must begin with one of {', '.join(_KINDS)}")


def check_url(url: str) -> None:
    """Raises `ValueError` for a bad URL, without opening its store."""
    match kind_of(url):
        case "memory":
            if url.lower() != _MEMORY:
                raise ValueError(f"takes nothing after {_MEMORY}")
        case "sqlite":
            sqlite_path(url)
        case "redis" | "cluster":
            _check_redis_url(url)


def sqlite_path(url: str) -> Path:
    path = url[len(_SQLITE) :]
    if not url.lower().startswith(_SQLITE) or path in ("", ":memory:") or {"?", "#"} & set(path):
        raise ValueError(
            "must name a file and no options, as in sqlite:///games.db or sqlite:////srv/games.db"
        )
    return Path(unquote(path)).absolute()


def redis_options(url: str) -> dict[str, Any]:
    """The arguments for a redis-py connection to the URL's server."""
    scheme, _, rest = url.partition(":")
    given = parse_url(f"{scheme.lower().removesuffix('+cluster')}:{rest}")
    kept = {name: value for name, value in given.items() if name not in _IGNORED}
    return kept | {"protocol": 2, "socket_timeout": None}


def _check_redis_url(url: str) -> None:
    try:
        parts, options = urlsplit(url), redis_options(url)
    except ValueError:
        raise ValueError(_MALFORMED) from None
    if parts.scheme == "unix":
        well_formed = bool(parts.path)
    else:
        database = parts.path.strip("/") or "0"
        well_formed = bool(parts.hostname) and database.isdecimal() and not parts.fragment
    if not well_formed:
        raise ValueError(_MALFORMED)
    for name in parse_qs(parts.query):
        if name not in (*_PASSED_ON, *_IGNORED) and not name.startswith(_TLS_PREFIX):
            raise ValueError(
                f"has an unknown option; it takes {', '.join(_PASSED_ON)} and {_TLS_PREFIX}*"
            )
    for name in _NOT_FOR_CLUSTERS:
        if options.get(name) and kind_of(url) == "cluster":
            raise ValueError(f"sets {name}, which a cluster does not take")
    _check_connection_options(options)


def _check_connection_options(options: dict[str, Any]) -> None:
    try:
        connection = ConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
        if isinstance(connection, SSLConnection):
            connection.ssl_context.get()
    except OSError as error:
        raise ValueError(f"names a TLS file or cipher that is unusable: {error}") from None
    except (ValueError, TypeError, RedisError):
        raise ValueError(_MALFORMED) from None
