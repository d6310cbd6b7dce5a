"""Letting HTTP's work onto the event loop a piece at a time, so that no move waits for a flood of it."""

import asyncio

from crosstable.store.database import Database

_PAUSE_SECONDS = 0.001


class Turnstile:
    """Admits one caller in each pass of the event loop, or fewer while a commit is under way.

    A loop that never rests takes Python's lock back so quickly that the committing thread starves.
    """

    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, asyncio.Lock()

    async def wait(self) -> None:
        async with self._lock:
            await asyncio.sleep(_PAUSE_SECONDS if self._database.is_committing else 0)
