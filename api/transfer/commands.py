"""The two subcommands. Each returns its exit status, or raises `SettingsError` before it starts."""

import asyncio
import logging
import sqlite3
import sys
from collections.abc import Callable, Coroutine
from typing import BinaryIO

from api.errors import ServiceError
from api.settings import SettingsError, load_settings
from api.stores.base import DurableStore, UnusableStoreError, log
from api.stores.cursors import BadCursorError
from api.stores.opening import open_durable_store
from api.transfer import exporting, importing
from api.transfer.report import Report


def run_export() -> int:
    store = _open_store(read_only=True)
    show_progress = sys.stderr.isatty() and not sys.stdout.isatty()
    report = Report(*exporting.OUTCOMES, show_progress=show_progress)

    async def work() -> None:
        # Python would flush `sys.stdout` again at exit, and print a traceback if the disk is full.
        with open(sys.stdout.fileno(), "wb", closefd=False) as output:  # noqa: ASYNC230
            await exporting.export_games(store, output, report)

    return 0 if _run(work, store, report, "The export is incomplete.") else 1


def run_import(source: BinaryIO) -> int:
    store = _open_store(read_only=False)
    report = Report(*importing.OUTCOMES, show_progress=sys.stderr.isatty())

    async def work() -> None:
        await store.ping()  # Lock a SQLite file now, since the first line may be slow to come.
        await importing.import_games(store, source, report)

    finished = _run(work, store, report, "The import stopped, and is safe to run again.")
    return 0 if finished and not report.counts[importing.BAD] else 1


def _open_store(*, read_only: bool) -> DurableStore:
    # The store's warnings say why it failed. Its errors are damaged records, which we report.
    log.addFilter(lambda record: record.levelno == logging.WARNING)
    try:
        return open_durable_store(load_settings().store_url.get_secret_value(), read_only=read_only)
    except UnusableStoreError as error:
        raise SettingsError(f"YAHTZEE_STORE_URL: {error}") from None


def _run(
    work: Callable[[], Coroutine[None, None, None]],
    store: DurableStore,
    report: Report,
    if_stopped: str,
) -> bool:
    """Whether the work finished. Either way, the counts are printed last."""
    with asyncio.Runner() as runner:
        try:
            runner.run(work())
        except ServiceError as error:
            report.say(f"{if_stopped} {error.detail}")
        except (BadCursorError, OSError, sqlite3.Error) as error:
            report.say(f"{if_stopped} {error}")
        else:
            return True
        finally:
            runner.run(store.close())
            report.say(f"Games: {report}.")
    return False
