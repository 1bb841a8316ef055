"""Writing every game of a store, while servers may be changing them."""

import asyncio
import sqlite3
from contextlib import closing
from typing import BinaryIO

from api.stores.base import DurableStore
from api.transfer.lines import BadLineError, ExportedCreateKey, check_whole, line_of
from api.transfer.report import Report

OUTCOMES = EXPORTED, DAMAGED = "exported", "of them damaged"

_IDS_A_PAGE = 500
_GAMES_AT_ONCE = 16


async def export_games(store: DurableStore, output: BinaryIO, report: Report) -> None:
    # A store finds a game from its create key, but not the key from its game, and may list a game
    # twice. An index in a temporary file solves both, in memory that does not grow with the games.
    with closing(sqlite3.connect("")) as index:
        total = await _fill_index(index, store, report)
        rows = index.execute("SELECT id, create_key, key_expires_at FROM games ORDER BY rowid")
        while batch := rows.fetchmany(_GAMES_AT_ONCE):
            games = await asyncio.gather(*(store.whole_game(game_id) for game_id, *_ in batch))
            for (game_id, digest, expires_at), game in zip(batch, games, strict=True):
                if game is None:  # It has expired or been deleted since it was listed.
                    continue
                key = ExportedCreateKey(digest=digest, expires_at=expires_at) if digest else None
                line = line_of(game_id, game, key)
                output.write(f"{line.model_dump_json()}\n".encode())
                report.counts[EXPORTED] += 1
                try:
                    check_whole(line)
                except BadLineError as error:
                    report.counts[DAMAGED] += 1
                    report.say(f"Line {report.counts[EXPORTED]} {error}. Import will reject it.")
            report.progress(f"{report.counts[EXPORTED]:,} of {total:,} games")
    output.flush()


async def _fill_index(index: sqlite3.Connection, store: DurableStore, report: Report) -> int:
    """Returns the number of games. Keys are read last, since a key is saved after its game."""
    index.execute("CREATE TABLE games (id TEXT UNIQUE, create_key TEXT, key_expires_at INTEGER)")
    total, cursor = 0, None
    while True:
        ids, cursor = await store.list_games(cursor, _IDS_A_PAGE)
        total += index.executemany("INSERT OR IGNORE INTO games (id) VALUES (?)", zip(ids)).rowcount
        report.progress(f"Found {total:,} games")
        if cursor is None:
            break
    async for key, game_id, expires_at in store.create_keys():
        statement = "UPDATE games SET create_key = ?, key_expires_at = ? WHERE id = ?"
        index.execute(statement, (key, expires_at, game_id))
    return total
