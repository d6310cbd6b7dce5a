"""Polling the database whenever woken, and regularly for as long as work is expected."""

import logging
from collections.abc import Awaitable, Callable

from crosstable.server.clock import Alarm
from crosstable.server.services import Services
from crosstable.store.database import StoreError

POLL_SECONDS = 1.0

logger = logging.getLogger(__name__)


class Poller:
    """A loop that calls `poll` whenever it is woken, and every second while `poll` returns true.

    Nodes do not wake each other, so in a hall with several they poll `always`.
    """

    def __init__(self, services: Services, poll: Callable[[], Awaitable[bool]], *, always: bool) -> None:
        self._services, self._poll, self._always = services, poll, always
        self._alarm: Alarm | None = None
        self._is_woken = self._is_polling = False
        self.wake()

    def wake(self) -> None:
        self._is_woken = True
        if not self._is_polling:
            self._is_polling = True
            self._services.spawn(self._run())

    async def _run(self) -> None:
        clock = self._services.clock.wall
        if self._alarm:
            self._alarm.cancel()
        while self._is_woken:
            self._is_woken, due, again = False, clock.now() + POLL_SECONDS, True
            try:
                again = await self._poll()
            except StoreError as error:
                logger.error("Assignments are held up: %s", error)
            except Exception:
                logger.exception("Assignments are held up.")
        self._is_polling = False
        self._alarm = clock.call_at(due, self.wake) if again or self._always else None
