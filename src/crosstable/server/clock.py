"""The time that games and tournaments run on. Tests hand in another."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        # Event loops round to milliseconds, and an alarm that rings early would have to be set again.
        return asyncio.get_running_loop().call_later(when - self.now() + 0.001, callback)


@dataclass
class _Postponed:
    """An alarm that was set while the clock stood."""

    when: float
    callback: Callable[[], None]
    alarm: Alarm | None = None
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True
        if self.alarm:
            self.alarm.cancel()


class PlayClock(Clock):
    """The `wall` clock, less the time for which the hall was held up.

    An alarm that was set before a hold-up rings early. Whoever it wakes reads the time, and sets it again.
    """

    def __init__(self, wall: Clock) -> None:
        self.wall = wall
        self._behind = 0.0
        self._stands_at: float | None = None
        self._postponed: list[_Postponed] = []

    def now(self) -> float:
        return self.wall.now() - self._behind if self._stands_at is None else self._stands_at

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        if self._stands_at is None:
            # Rounding must not make it ring just before `when`, again and again.
            return self.wall.call_at(when + self._behind + (self._behind and 1e-6), callback)
        self._postponed.append(postponed := _Postponed(when, callback))
        return postponed

    def stop(self) -> None:
        self._stands_at = self.now()

    def resume(self) -> None:
        self._behind, self._stands_at = self.wall.now() - self.now(), None
        postponed, self._postponed = self._postponed, []
        for each in postponed:
            if not each.cancelled:
                each.alarm = self.call_at(each.when, each.callback)
