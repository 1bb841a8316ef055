"""Reading a game's log from any store: in pages, and noticing when part of it is lost."""

import asyncio
from collections.abc import Awaitable, Callable

from api.errors import damaged_game
from api.stores.base import Store

PAGE_ENTRIES = 500

ReadPage = Callable[[str, int, int], Awaitable[list[bytes]]]


async def read_in_pages(
    store: Store, read_page: ReadPage, game_id: str, start: int, stop: int
) -> list[bytes]:
    """Implements `Store.entries` with small reads, so that a long log blocks no other request."""
    entries: list[bytes] = []
    for first in range(start, stop, PAGE_ENTRIES):
        if entries:
            await asyncio.sleep(0)  # The memory store never yields to the event loop by itself.
        count = min(PAGE_ENTRIES, stop - first)
        page = await read_page(game_id, first, first + count)
        if len(page) < count:
            if await store.load(game_id):
                raise damaged_game()
            return []
        entries += page
    return entries
