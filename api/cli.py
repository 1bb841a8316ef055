"""The `yahtzee-server` command."""

import argparse
import copy
import json
import logging
import os
from collections.abc import Callable
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from uvicorn.config import LOGGING_CONFIG

from api import openapi
from api.metrics import SHARED_FOLDER_VARIABLE
from api.settings import SettingsError, load_settings
from api.version import VERSION

_GRACE_SECONDS = 1
_SETTINGS_HELP = """\
settings, from the environment:
  YAHTZEE_STORE_URL        memory:// (default), or redis://, rediss:// or unix://
  YAHTZEE_TTL_SECONDS      how long an idle game lives (604800)
  YAHTZEE_MAX_RECORDS      games that the memory store holds (100000)
  YAHTZEE_CREATE_RATE      creations a minute for each client address; 0 is off (1200)
  YAHTZEE_CORS_ORIGINS     comma-separated origins that browsers may call from (*)
  YAHTZEE_TRUSTED_PROXIES  comma-separated addresses or networks whose X-Forwarded-For counts
"""


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if options.openapi:
        print(json.dumps(openapi.document(), indent=2))
        return
    try:
        settings = load_settings()
    except SettingsError as error:
        parser.exit(2, f"{parser.prog}: {error}\n")
    if settings.in_memory and options.workers > 1:
        parser.exit(2, f"{parser.prog}: --workers above 1 needs Redis: set YAHTZEE_STORE_URL\n")
    with ExitStack() as cleanup:
        if options.workers > 1 and not os.environ.get(SHARED_FOLDER_VARIABLE):
            folder = cleanup.enter_context(TemporaryDirectory(prefix="yahtzee-metrics-"))
            os.environ[SHARED_FOLDER_VARIABLE] = folder
        uvicorn.run(
            "api:create_app",
            factory=True,
            host=options.host,
            port=options.port,
            workers=options.workers,
            ws="none",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            log_config=_log_config(access_log=options.access_log),
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="yahtzee-server",
        description="Serve Yahtzee: a page to play on at /, and the API's reference at /docs.",
        epilog=_SETTINGS_HELP,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="address to listen on (%(default)s)")
    add("--port", type=_between(0, 65_535), default=8000, help="port to listen on (%(default)s)")
    add("--workers", type=_between(1, 1024), default=1, help="processes; above 1 needs Redis (1)")
    add("--access-log", action="store_true", help="log a line for each request")
    add("--openapi", action="store_true", help="print the OpenAPI document and exit")
    add("--version", action="version", version=f"%(prog)s {VERSION}")
    return parser


def _between(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"expected {low} to {high}, not {text!r}")
        return int(text)

    return whole_number


def _log_config(*, access_log: bool) -> dict[str, Any]:
    config = copy.deepcopy(LOGGING_CONFIG)
    config["loggers"] |= {
        "yahtzee": {"handlers": ["default"], "level": logging.INFO, "propagate": False},
        "yahtzee.access": {"level": logging.INFO if access_log else logging.WARNING},
    }
    return config
