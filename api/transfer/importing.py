"""Adding exported games to a store. It overwrites nothing, so it is safe to run again."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator

from api.clock import now_ms
from api.records.codec import decode_game
from api.service.timeouts import timeout_tasks
from api.stores.base import Commit, Store
from api.transfer.lines import BadLineError, Line, parse_line
from api.transfer.report import Report

OUTCOMES = IMPORTED, PRESENT, EXPIRED, BAD = "imported", "already present", "expired", "bad"

# Games that are written together share a disk sync. This is about 50 games.
_BATCH_BYTES = 512 * 1024


async def import_games(store: Store, source: Iterable[bytes], report: Report) -> None:
    for batch in _batches(source, report):
        # Every write is awaited even if one fails, so that the counts are true.
        writes = (_add(store, line, report) for line in batch)
        for error in await asyncio.gather(*writes, return_exceptions=True):
            if error:
                raise error
        report.progress(str(report))
    if not any(report.counts.values()):
        report.say("The input is empty. If it is a backup, its export may have failed.")


def _batches(source: Iterable[bytes], report: Report) -> Iterator[list[Line]]:
    """The good lines. Bad ones are reported and left out."""
    batch: list[Line] = []
    size = 0
    for number, text in enumerate(source, 1):
        if text.isspace():
            continue
        try:
            batch.append(parse_line(text.removeprefix(BOM_UTF8)))
        except BadLineError as error:
            report.counts[BAD] += 1
            report.say(f"Line {number} {error}.")
        size += len(text)
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    yield batch


async def _add(store: Store, line: Line, report: Report) -> None:
    if line.expires_at <= now_ms():
        report.counts[EXPIRED] += 1
        return
    record, entries = line.record.encode(), [entry.encode() for entry in line.log]
    tasks = timeout_tasks(None, decode_game(record, line.id))
    added = await store.commit(Commit(line.id, 0, record, entries, line.expires_at, tasks=tasks))
    report.counts[IMPORTED if added else PRESENT] += 1
    # Also for a game that is present: an earlier import may have stopped between the two writes.
    if (key := line.create_key) and key.expires_at > now_ms():
        await store.save_create_key(key.digest, line.id, None, key.expires_at)
