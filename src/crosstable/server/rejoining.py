"""A node that the others have taken over from starts afresh, with nothing kept of what it held."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from urllib.parse import urlsplit

from crosstable.errors import CrosstableError
from crosstable.server.running import Options, Running, running

RETRY_SECONDS = 1.0

logger = logging.getLogger(__name__)


async def keep_running(options: Options, work: Callable[[Running], Awaitable[None]]) -> None:
    """Serves until `work` returns. After an eviction it only serves, until it is cancelled."""
    is_first, complaint = True, ""
    while True:
        has_started = False
        try:
            async with running(options) as server:
                options, has_started = replace(options, port=urlsplit(server.local_url).port or 0), True
                if await _finishes(work(server) if is_first else asyncio.Future(), server):
                    return
                logger.warning("This server has lost its place in the hall, and joins anew.")
            is_first, complaint = False, ""
        except CrosstableError as error:
            if is_first or has_started:
                raise
            if str(error) != complaint:
                logger.error("Cannot join the hall yet. %s", complaint := str(error))
            await asyncio.sleep(RETRY_SECONDS)


async def _finishes(work: Awaitable[None], server: Running) -> bool:
    """False if the node is evicted first."""
    evicted = server.hall.node.evicted if server.hall.node else asyncio.Event()
    tasks = [working := asyncio.ensure_future(work), asyncio.create_task(evicted.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        if working.done():
            working.result()
        return working.done()
    finally:
        for task in tasks:
            task.cancel()
