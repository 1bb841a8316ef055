"""Parses and validates store URLs. No error here quotes a URL, since it may hold a password."""

import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qsl, quote, unquote, urlsplit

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
# These work only together, so they cannot be checked one at a time.
_TLS_FILES = ("ssl_certfile", "ssl_keyfile")
_MALFORMED = "has a bad host, port or database; percent-encode any / ? # in a password"
_AROUND_HOSTS = re.compile(r"([^/]*//(?:[^/?#]*@)?)([^/?#]*)(.*)", re.DOTALL)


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
            node_url, *others = node_urls(url)
            for each in (node_url, *others):
                _check_address(each)
            if others and kind_of(url) != "cluster":
                raise ValueError("names several hosts, which needs redis+cluster://")
            _check_options(node_url)


def sqlite_path(url: str) -> Path:
    path = url[len(_SQLITE) :]
    if not url.lower().startswith(_SQLITE) or path in ("", ":memory:") or {"?", "#"} & set(path):
        raise ValueError(
            "must name a file and no options, as in sqlite:///games.db or sqlite:////srv/games.db"
        )
    return Path(unquote(path)).absolute()


def node_urls(url: str) -> list[str]:
    """One URL for each host in a URL such as redis+cluster://user:password@a:7000,b:7000."""
    [(before, hosts, after)] = _AROUND_HOSTS.findall(url)
    return [f"{before}{host.strip()}{after}" for host in hosts.split(",")]


def redis_options(url: str) -> dict[str, Any]:
    """The arguments for a redis-py connection to the URL's one server."""
    scheme, _, rest = url.partition(":")
    given = parse_url(f"{scheme.lower().removesuffix('+cluster')}:{rest}")
    kept: dict[str, Any] = {name: value for name, value in given.items() if name not in _IGNORED}
    if "ssl_cert_reqs" in kept:  # Python and Celery write CERT_NONE for redis-py's none.
        kept["ssl_cert_reqs"] = kept["ssl_cert_reqs"].lower().removeprefix("cert_")
    return kept | {"protocol": 2, "socket_timeout": None}


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        redis_options(url.partition("?")[0])
    except ValueError:
        raise ValueError(_MALFORMED) from None
    if parts.scheme == "unix":
        well_formed = bool(parts.path)
    else:
        database = parts.path.strip("/") or "0"
        well_formed = bool(parts.hostname) and database.isdecimal() and not parts.fragment
    if not well_formed:
        raise ValueError(_MALFORMED)


def _check_options(url: str) -> None:
    address, query = url.partition("?")[0], parse_qsl(urlsplit(url).query)
    for name, _ in query:
        if name not in (*_PASSED_ON, *_IGNORED) and not name.startswith(_TLS_PREFIX):
            raise ValueError(
                f"has an unknown option; it takes {', '.join(_PASSED_ON)} and {_TLS_PREFIX}*"
            )
        if name.startswith(_TLS_PREFIX) and not url.lower().startswith("rediss"):
            raise ValueError(f"sets {name}, which needs rediss:// or rediss+cluster://")
    for name, value in query:
        if name not in _TLS_FILES:
            _check_connection(f"{address}?{name}={quote(value)}", name)
    _check_connection(url, " or ".join(_TLS_FILES))
    for name in _NOT_FOR_CLUSTERS:
        if redis_options(url).get(name) and kind_of(url) == "cluster":
            raise ValueError(f"sets {name}, which a cluster does not take")


def _check_connection(url: str, option: str) -> None:
    try:
        pool = ConnectionPool(**redis_options(url))
        connection = pool.make_connection()  # type: ignore[no-untyped-call]
        if isinstance(connection, SSLConnection):
            connection.ssl_context.get()
    except OSError as error:
        raise ValueError(f"names a TLS file or cipher that is unusable: {error}") from None
    except (ValueError, TypeError, RedisError):
        hint = ", which takes none, optional or required" if option == "ssl_cert_reqs" else ""
        raise ValueError(f"has a bad option: {option}{hint}") from None
