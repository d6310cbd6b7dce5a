"""Notices a database that fails or stalls, and holds up the whole hall until it can save again."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from crosstable.protocol.messages import Notice
from crosstable.server import letters
from crosstable.server.clock import Alarm, PlayClock
from crosstable.server.postmaster import Postmaster
from crosstable.store import hall
from crosstable.store.database import Database, StoreError

Answer = TypeVar("Answer")

LOOK_SECONDS = 0.25
# Counted in looks and not in seconds, so that a busy event loop does not pass for a stalled disk.
LOOKS_AT_A_STALL = 4
RETRY_SECONDS = 1.0
ANSWER_SECONDS = 1.0

_STALLED = "The server's disk is not answering."
_RECOVERED = Notice("store_recovered", "The server can save again, and play goes on.")

logger = logging.getLogger(__name__)


def held_up_notice(cause: object, match: str | None = None) -> Notice:
    return Notice("store_failed", f"Play is held up, and the clocks stand. {cause}", match)


class Watchdog:
    """It sends writes of its own down the queue of commits, so a move pays nothing for being watched.

    `trouble` is what everyone has been told, for as long as the hall is held up.
    """

    def __init__(
        self,
        database: Database,
        postmaster: Postmaster,
        clock: PlayClock,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self.trouble: Notice | None = None
        self._database, self._postmaster, self._clock, self._spawn = database, postmaster, clock, spawn
        self._answered = asyncio.Event()
        self._answered.set()
        self._looks = 0
        self._suspicious = False
        self._alarm: Alarm | None = None
        self._store_trouble: object = None
        self._other_trouble: str | None = None

    def start(self) -> None:
        self._clock.look_up()
        wall = self._clock.wall
        self._alarm = wall.call_at(wall.now() + LOOK_SECONDS, self._look)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    def hold_for(self, cause: str | None) -> None:
        """Holds up the hall for a cause of someone else's finding, until that is None."""
        self._other_trouble = cause
        self._act_on(self._store_trouble)

    def suspect(self) -> None:
        """A commit has failed. The hall is held up only if the watchdog's own fails too."""
        self._suspicious = True
        self._send_probe()

    async def until_sound(self) -> None:
        await self._answered.wait()

    async def unless_held_up(self, question: Coroutine[Any, Any, Answer]) -> Answer:
        """Raises StoreError rather than wait for an owner that waits for the disk, or is out of reach."""
        asking = asyncio.ensure_future(question)
        try:
            while not (await asyncio.wait([asking], timeout=ANSWER_SECONDS))[0]:
                if self.trouble:
                    raise StoreError(self.trouble.message)
            return asking.result()
        finally:
            asking.cancel()

    def _look(self) -> None:
        self.start()
        self._looks += 1
        self._send_probe()
        if self._looks >= LOOKS_AT_A_STALL and not self._store_trouble:
            self._act_on(_STALLED)

    def _send_probe(self) -> None:
        if self._answered.is_set():
            self._answered.clear()
            self._looks = 0
            self._spawn(self._probe())

    async def _probe(self) -> None:
        while True:
            # An empty write shows that the queue moves; only a real one shows that there is room.
            query = hall.rewrite_secret if self._suspicious else lambda _: None
            self._suspicious = False
            try:
                await self._database.write(query)
            except StoreError as error:
                self._suspicious = True
                self._act_on(error)
                await asyncio.sleep(RETRY_SECONDS)
            if not self._suspicious:
                break
        self._answered.set()
        self._act_on(None)

    def _act_on(self, store_trouble: object) -> None:
        self._store_trouble = store_trouble
        cause = store_trouble or self._other_trouble
        if (notice := held_up_notice(cause) if cause else None) == self.trouble:
            return
        self.trouble = notice
        if notice:
            logger.error("%s", notice.message)
            self._clock.stop()
        else:
            logger.warning("%s", _RECOVERED.message)
            self._clock.resume()
        self._postmaster.forward_to_all(letters.CONNECTIONS, notice or _RECOVERED)
