"""The time that games and tournaments run on. Tests hand in another."""

import asyncio
import time
from collections.abc import Callable
from math import inf
from typing import Protocol

# While the clock stands, an alarm that is all but due would otherwise be set again without pause.
_LEAST_WAIT_SECONDS = 0.25


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    # A server that has not called `note_awake` for this long has stalled, and moves may be lying unread.
    stall_seconds = 0.75

    def now(self) -> float:
        return time.monotonic()

    def time_of_day(self) -> float:
        """Unlike `now`, it runs on while the machine is suspended."""
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        # Event loops round to milliseconds, and an alarm that rings early would have to be set again.
        return asyncio.get_running_loop().call_later(when - self.now() + 0.001, callback)


class PlayClock(Clock):
    """The `wall` clock, less the time for which the hall was held up or the server stalled.

    A hold-up makes an alarm ring early. Whoever it wakes reads the time, and sets it again.
    """

    def __init__(self, wall: Clock) -> None:
        self.wall = wall
        self._behind = 0.0
        self._stands_at: float | None = None
        self._stalls_at = inf

    def now(self) -> float:
        return (
            min(self.wall.now(), self._stalls_at) - self._behind
            if self._stands_at is None
            else self._stands_at
        )

    def note_awake(self) -> None:
        """Tells the clock that the server is not stalled. After the first call, call it regularly."""
        now = self.wall.now()
        if now > self._stalls_at:
            self._behind += now - self._stalls_at
        self._stalls_at = now + self.wall.stall_seconds

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        if self._stands_at is None:
            # Rounding must not make it ring just before `when`, again and again.
            return self.wall.call_at(when + self._behind + (self._behind and 1e-6), callback)
        wait = max(when - self._stands_at, _LEAST_WAIT_SECONDS)
        return self.wall.call_at(self.wall.now() + wait, callback)

    def stop(self) -> None:
        self._stands_at = self.now()

    def resume(self) -> None:
        self.note_awake()
        self._behind, self._stands_at = self.wall.now() - self.now(), None
