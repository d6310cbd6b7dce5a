"""Slow work of one kind, done one piece at a time, so that a crowd asking for it cannot stall the games."""

import asyncio
from bisect import insort
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from crosstable.errors import RefusedError

Answer = TypeVar("Answer")


class WaitingLine:
    """The lowest rank goes first, and from a full line the highest is turned away.

    `what` completes the sentence "Too many people are ... at once".
    """

    def __init__(self, what: str, max_waiting: int) -> None:
        self._busy = f"Too many people are {what} at once; try again in a moment."
        self._max_waiting = max_waiting
        self._waiting: list[tuple[float, asyncio.Future[bool]]] = []
        self._served: asyncio.Future[bool] | None = None

    @asynccontextmanager
    async def turn(self, rank: float) -> AsyncIterator[None]:
        called: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        insort(self._waiting, (rank, called), key=lambda each: each[0])
        if len(self._waiting) > self._max_waiting:
            self._waiting.pop()[1].set_result(False)
        self._call_the_next()
        try:
            if not await asyncio.shield(called):
                raise RefusedError("busy", self._busy)
            yield
        finally:
            if called is self._served:
                self._served = None
                self._call_the_next()
            elif not called.done():
                self._waiting.remove((rank, called))

    def _call_the_next(self) -> None:
        if self._served is None and self._waiting:
            self._served = self._waiting.pop(0)[1]
            self._served.set_result(True)


class SlowWork:
    """A line, served by a thread of its own."""

    def __init__(self, what: str, max_waiting: int) -> None:
        self._line = WaitingLine(what, max_waiting)
        self._thread = ThreadPoolExecutor(1, what)

    async def run(self, work: Callable[[], Answer], rank: float = 0) -> Answer:
        async with self._line.turn(rank):
            return await asyncio.wrap_future(self._thread.submit(work))

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
