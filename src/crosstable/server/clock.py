"""The time that games and tournaments run on. Tests hand in another."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        return time.monotonic()

    def call_at(self, when: float, callback: Callable[[], None]) -> Alarm:
        # Event loops round to milliseconds, and an alarm that rings early would have to be set again.
        return asyncio.get_running_loop().call_later(when - self.now() + 0.001, callback)
