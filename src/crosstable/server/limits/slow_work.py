"""Slow work of one kind, done one piece at a time, so that a crowd asking for it cannot stall the games."""

import asyncio
from bisect import insort
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TypeVar

from crosstable.errors import RefusedError

PATIENCE_SECONDS = 0.25

Answer = TypeVar("Answer")
# Ends the turn that the current task has in a line.
_give_way: ContextVar[Callable[[], None]] = ContextVar("give_way", default=lambda: None)


async def giving_way(work: Awaitable[Answer]) -> Answer:
    """Waits for what may hang on a slow game's code. If it takes long, the caller's line moves on."""
    timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, _give_way.get())
    try:
        return await work
    finally:
        timer.cancel()


class WaitingLine:
    """A bounded priority queue of those who wait for a turn.

    The lowest rank goes first, and from a full line the highest is turned away.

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
            _give_way.set(lambda: self._end_turn(called))
            yield
        finally:
            self._end_turn(called)
            if not called.done():
                self._waiting.remove((rank, called))

    def _end_turn(self, called: asyncio.Future[bool]) -> None:
        if called is self._served:
            self._served = None
            self._call_the_next()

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
