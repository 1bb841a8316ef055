"""Warning the operator of a Redis that would throw live games away."""

import asyncio
import logging

from redis.exceptions import ResponseError

from api.stores.redis.nodes import REDIS_ERRORS, Nodes

ASK_AGAIN_SECONDS = 5.0

log = logging.getLogger("yahtzee.store")


async def warn_of_eviction(nodes: Nodes) -> None:
    for policy in sorted(await _policies(nodes) - {"noeviction"}):
        log.warning(
            "Redis has maxmemory-policy %s, so it will damage or drop live games when it is full. "
            "Set it to noeviction.",
            policy,
        )


async def _policies(nodes: Nodes) -> set[str]:
    """Waits for Redis to be up. It uses INFO, since managed services often forbid CONFIG."""
    while True:
        try:
            async with asyncio.timeout(ASK_AGAIN_SECONDS):
                reports = await nodes.memory_reports()
        except ResponseError:
            return set()  # This server will not tell.
        except REDIS_ERRORS:
            await asyncio.sleep(ASK_AGAIN_SECONDS)
        else:
            return {report.get("maxmemory_policy", "noeviction") for report in reports}
