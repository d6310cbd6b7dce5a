"""What every part of the server is handed."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from crosstable.server.clock import PlayClock
from crosstable.server.hosting.pacer import Pacer
from crosstable.server.leases import Leases
from crosstable.server.limits.throttles import LocalThrottles, Throttles
from crosstable.server.postmaster import Postmaster
from crosstable.server.variations import Variations
from crosstable.server.watchdog import Watchdog
from crosstable.store.database import Database

# More would starve the event loop whenever house bots search in plain Python.
HOUSE_THREADS = 4

logger = logging.getLogger(__name__)


@dataclass
class Services:
    database: Database
    variations: Variations
    clock: PlayClock
    postmaster: Postmaster
    leases: Leases
    throttles: Throttles = field(default_factory=LocalThrottles)
    house_threads: ThreadPoolExecutor = field(
        default_factory=lambda: ThreadPoolExecutor(HOUSE_THREADS, "house")
    )
    # A trucker is suspended in a greenlet, which only the thread that made it can resume.
    trucker_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "truckers"))
    # Their identities, for what is decided on a WebSocket.
    directors: set[str] = field(default_factory=set)
    moves: int = 0
    pacer: Pacer = field(default_factory=Pacer)
    # A large field is paired in a process of its own, and there is only one such at a time.
    pairing: asyncio.Lock = field(default_factory=asyncio.Lock)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _closed: bool = False

    def __post_init__(self) -> None:
        self.watchdog = Watchdog(self.database, self.postmaster, self.clock, self.spawn)

    async def ask_every_node(self, nickname_on: Callable[[str], str], message: object) -> list[Any]:
        """Raises StoreError if one is out of reach. It still gets the message, should it come back."""

        async def ask() -> list[Any]:
            asks = (self.postmaster.ask(nickname_on(node), message) for node in self.postmaster.nodes)
            return await asyncio.gather(*asks)

        return await self.watchdog.unless_held_up(ask())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs the work in the background, until it ends or the server does."""
        if self._closed:
            work.close()
            return
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def stop(self) -> None:
        """No owner reads another letter."""
        self._closed = True
        self.watchdog.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for threads in (self.house_threads, self.trucker_thread):
            threads.shutdown(wait=False, cancel_futures=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A background task failed.", exc_info=task.exception())
