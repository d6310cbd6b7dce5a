"""Notices a database that fails or stalls, and a server that has slept, so that no player pays for either."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from math import inf
from typing import Any, TypeVar

from crosstable.protocol.messages import QUIET_SECONDS, SILENCE_SECONDS, Notice
from crosstable.server import letters
from crosstable.server.clock import Alarm, PlayClock
from crosstable.server.letters import Dismiss
from crosstable.server.postmaster import Postmaster
from crosstable.server.tuning import Tuning
from crosstable.store import hall
from crosstable.store.database import Database, StoreError

Answer = TypeVar("Answer")

POLL_SECONDS = 0.25
# Counted in polls and not in seconds, so that a busy event loop does not pass for a stalled disk.
POLLS_AT_A_STALL = 4
# After a stall this long, a client may have heard nothing for as long as it waits.
CLIENTS_GIVE_UP_SECONDS = SILENCE_SECONDS - QUIET_SECONDS
# After a longer one, such as a laptop's sleep, a dead connection may still look open.
SLEEP_SECONDS = 10

_STALLED = "The server's disk is not answering."
_WOKEN = Dismiss("busy", "The server was asleep, and no clock has run meanwhile.")
_RECOVERED = Notice("store_recovered", "The server can save again, and play goes on.")

logger = logging.getLogger(__name__)


def held_up_notice(cause: object, match: str | None = None) -> Notice:
    return Notice("store_failed", f"Play is held up, and the clocks stand. {cause}", match)


class Watchdog:
    """The monitor of the database and of the server's own stalls.

    It sends writes of its own down the queue of commits, so a move pays nothing for being watched.

    `trouble` is what everyone has been told, for as long as the hall is held up.
    """

    def __init__(
        self,
        database: Database,
        postmaster: Postmaster,
        clock: PlayClock,
        tuning: Tuning,
        spawn: Callable[[Coroutine[Any, Any, None]], None],
    ) -> None:
        self.trouble: Notice | None = None
        self._database, self._postmaster, self._clock, self._spawn = database, postmaster, clock, spawn
        self._tuning = tuning
        self._answered = asyncio.Event()
        self._answered.set()
        self._polls = 0
        self._suspicious = False
        self._alarm: Alarm | None = None
        self._store_trouble: object = None
        self._other_trouble: str | None = None
        self._polled_at = clock.wall.time_of_day()
        self._excuses_until = -inf

    def start(self) -> None:
        self._clock.note_awake()
        wall = self._clock.wall
        self._polled_at = wall.time_of_day()
        self._alarm = wall.call_at(wall.now() + POLL_SECONDS, self._poll)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    @property
    def has_just_stalled(self) -> bool:
        """Whether a connection that ends now may have given up on a server that did not answer."""
        return self._stalled_for() > CLIENTS_GIVE_UP_SECONDS or self._clock.now() < self._excuses_until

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
            while not (await asyncio.wait([asking], timeout=self._tuning.answer_seconds))[0]:
                if self.trouble:
                    raise StoreError(self.trouble.message)
            return asking.result()
        finally:
            asking.cancel()

    def _stalled_for(self) -> float:
        wall = self._clock.wall
        seconds = wall.time_of_day() - self._polled_at
        return seconds if seconds > wall.stall_seconds else 0

    def _poll(self) -> None:
        stall = self._stalled_for()
        if stall > CLIENTS_GIVE_UP_SECONDS:
            self._excuses_until = self._clock.now() + SLEEP_SECONDS
        if stall > SLEEP_SECONDS:
            logger.warning("The server stood still for %.0f s. Its clients are asked to dial again.", stall)
            self._postmaster.forward_to_all(letters.CONNECTIONS, _WOKEN)
        self.start()
        self._polls += 1
        self._send_probe()
        if self._polls >= POLLS_AT_A_STALL and not self._store_trouble:
            self._act_on(_STALLED)

    def _send_probe(self) -> None:
        if self._answered.is_set():
            self._answered.clear()
            self._polls = 0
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
                await asyncio.sleep(self._tuning.retry_seconds)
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
