"""What every part of the server is handed."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from crosstable.server.clock import PlayClock
from crosstable.server.game_code import GameCode
from crosstable.server.hosting.pairing_process import PairingProcess
from crosstable.server.leases import Leases
from crosstable.server.limits.cpu_shares import CpuShares
from crosstable.server.limits.throttles import LocalThrottles, Throttles
from crosstable.server.postmaster import Postmaster
from crosstable.server.tables.versions import RunningVersions
from crosstable.server.tuning import Tuning
from crosstable.server.variations import Variations
from crosstable.server.watchdog import Watchdog
from crosstable.store.database import Database

# More would starve the event loop whenever house bots search in plain Python.
HOUSE_THREADS = 4

logger = logging.getLogger(__name__)


@dataclass
class Services:
    """What every part of the server is handed."""

    database: Database
    variations: Variations
    clock: PlayClock
    tuning: Tuning
    postmaster: Postmaster
    leases: Leases
    throttles: Throttles = field(default_factory=LocalThrottles)
    house_threads: ThreadPoolExecutor = field(
        default_factory=lambda: ThreadPoolExecutor(HOUSE_THREADS, "house")
    )
    # For the house bots that must always be called on the same thread.
    lone_house_thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1, "lone-house"))
    game_code: GameCode = field(default_factory=GameCode)
    # Their identities, for what is decided on a WebSocket.
    directors: set[str] = field(default_factory=set)
    moves: int = 0
    opening_tables: asyncio.Lock = field(default_factory=asyncio.Lock)
    pairing: PairingProcess = field(default_factory=PairingProcess)
    # The hall sets it.
    running_versions: RunningVersions = field(init=False)
    # What `spawn` has started and has yet to end.
    tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _closed: bool = False

    def __post_init__(self) -> None:
        self.watchdog = Watchdog(self.database, self.postmaster, self.clock, self.tuning, self.spawn)
        self.cpu_shares = CpuShares(self.clock, self.tuning.burst_cpu_seconds)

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
        self.tasks.add(task)
        task.add_done_callback(self._finished)

    async def stop(self) -> None:
        """No owner reads another letter."""
        self._closed = True
        self.watchdog.stop()
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
        for threads in (self.house_threads, self.lone_house_thread):
            threads.shutdown(wait=False, cancel_futures=True)
        self.game_code.close()
        await self.pairing.close()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A background task failed.", exc_info=task.exception())
