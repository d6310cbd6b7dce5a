"""One server's membership of a hall that has several: joining, watching the others, and leaving."""

import asyncio
import logging
import secrets
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.server.clock import PlayClock
from crosstable.server.cluster import health
from crosstable.server.cluster.health import Health, Silence
from crosstable.server.cluster.mesh import Mesh
from crosstable.server.cluster.postmaster import NatsPostmaster
from crosstable.server.cluster.throttles import SharedThrottles
from crosstable.server.cluster.variations import SharedVariations
from crosstable.server.hosting.loader import take_up_orphans
from crosstable.server.leases import SharedLeases
from crosstable.server.services import Services
from crosstable.server.tuning import Tuning
from crosstable.store import nodes
from crosstable.store.database import Database, EvictedError, StoreError

POLLS_TO_JOIN = 2 * health.POLLS_TO_FAIL
MAX_UNACKNOWLEDGED_BYTES = 256 * 2**20

logger = logging.getLogger(__name__)


class Node:
    """One server's membership of a hall that has several.

    Once `evicted` is set it can write nothing more, and only a new Node can join again.
    """

    def __init__(
        self, database: Database, nats: str, variations: Path, clock: PlayClock, tuning: Tuning
    ) -> None:
        self.id = secrets.token_hex(4)
        self._database, self._nats = database, nats
        self._mesh = Mesh(self.id)
        self.evicted = self._mesh.evicted
        self._postmaster = NatsPostmaster(self._mesh)
        self.services = Services(
            database,
            SharedVariations(variations, tuning, database),
            clock,
            tuning,
            self._postmaster,
            SharedLeases(self.id, database),
            SharedThrottles(database),
        )
        self._health = Health(self.id)
        self._beats: dict[str, int] = {}
        self._beating: set[str] = set()
        self._orphans = asyncio.Event()
        self._has_joined = False
        self._tasks: list[asyncio.Task[None]] = []

    async def join(self, hall: str) -> None:
        """Returns once every other node counts it in, or has been seen to fail. Raises CrosstableError."""
        await self._mesh.open(hall, self._nats)
        await self._database.write(nodes.join, self.id)
        self._database.guard = partial(nodes.require_membership, node=self.id)
        for work in (self._mesh.send_for_ever(), self._beat(), self._poll()):
            self._start(work)
        for _ in range(POLLS_TO_JOIN):
            await asyncio.sleep(health.POLL_SECONDS)
            if self._beats and self._beats.keys() == self._postmaster.counted_by:
                break
        else:
            raise CrosstableError(
                "The hall's other servers do not answer over NATS; give all the same --nats."
            )
        self._has_joined = True
        self._start(self._take_up_orphans())
        logger.info("This server is node %s of %d.", self.id, len(self._beats))

    def stop_taking_over(self) -> None:
        self._has_joined = False

    async def leave(self) -> None:
        """Hands over its leases. Its owners must have stopped."""
        try:
            self.stop_taking_over()
            if self._tasks:
                await self._hand_over()
        finally:
            for task in self._tasks:
                task.cancel()
            await self._mesh.close()

    async def _hand_over(self) -> None:
        """Meanwhile it goes on beating, or it would be taken to have failed."""
        for attempt in count():
            try:
                with suppress(EvictedError):
                    await self._database.write(nodes.remove, self.id, failed=False)
                return
            except StoreError:
                if not attempt:
                    logger.warning("Waiting for the database, to hand over. Ending now cancels its t4 runs.")
                await asyncio.sleep(health.POLL_SECONDS)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            if not task.cancelled() and task.exception():
                logger.error("This node has failed, and starts afresh.", exc_info=task.exception())
                self.evicted.set()

        self._tasks.append(asyncio.create_task(work))
        self._tasks[-1].add_done_callback(ended)

    async def _beat(self) -> None:
        while True:
            try:
                self._note(await self._database.write(nodes.beat, self.id))
                await self._evict()
            except EvictedError:
                self.evicted.set()
            except StoreError:
                pass  # `Health` counts the missed beat.
            await asyncio.sleep(health.POLL_SECONDS)

    def _note(self, beats: dict[str, int]) -> None:
        self._beating |= {node for node, latest in beats.items() if latest != self._beats.get(node)}
        self._beats = beats
        for node in beats.keys() - self._health.others.keys() - {self.id}:
            self._health.others[node] = Silence()
            self._postmaster.meet(node)
        for node in self._health.others.keys() - beats.keys():
            logger.info("Node %s has left the hall.", node)
            del self._health.others[node]
            self._postmaster.part_from(node)
            self._orphans.set()

    async def _evict(self) -> None:
        failed = self._health.failed()
        # A newcomer that hears nobody may itself have been given the wrong NATS.
        for node in dict.fromkeys([*failed, *(self._health.cut_off() if self._has_joined else ())]):
            logger.warning("Node %s %s.", node, "has failed" if node in failed else "is cut off")
            await self._database.write(nodes.remove, node, failed=node in failed)

    async def _poll(self) -> None:
        while True:
            self._mesh.tick()
            await asyncio.sleep(health.POLL_SECONDS)
            self._health.poll(self._beating, self._mesh.heard)
            self._beating, self._mesh.heard = set(), set()
            self.services.watchdog.hold_for(self._health.trouble(self._postmaster.nodes))
            if any(
                each.unacknowledged_bytes > MAX_UNACKNOWLEDGED_BYTES for each in self._mesh.streams.values()
            ):
                self.evicted.set()

    async def _take_up_orphans(self) -> None:
        while await self._orphans.wait() and self._has_joined:
            self._orphans.clear()
            try:
                await take_up_orphans(self.services)
            except StoreError:
                self._orphans.set()
                await asyncio.sleep(health.POLL_SECONDS)
