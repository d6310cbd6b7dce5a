"""Slow work of one kind, on one thread of its own, so that a crowd asking for it cannot stall the games."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from crosstable.errors import RefusedError

Answer = TypeVar("Answer")


class SlowWork:
    """`what` completes the sentence "Too many people are ... at once"."""

    def __init__(self, what: str, max_waiting: int) -> None:
        self._what, self._max_waiting = what, max_waiting
        self._thread = ThreadPoolExecutor(1, what)
        self._waiting = 0

    async def run(self, work: Callable[[], Answer]) -> Answer:
        if self._waiting >= self._max_waiting:
            raise RefusedError("busy", f"Too many people are {self._what} at once; try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
