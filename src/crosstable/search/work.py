"""Budgets. Every search works in short slices, so that a clock can stop it."""

import time
from collections.abc import Callable, Generator, Iterator
from itertools import repeat
from math import inf
from numbers import Real
from typing import TypeVar

from crosstable.errors import CrosstableError
from crosstable.games.position import Position

Result = TypeVar("Result")
# Yields between slices of a few milliseconds, and returns its result.
Work = Generator[None, None, Result]

# UCT's constant, for rewards from 0 to 1.
EXPLORATION = 0.7
_SLICE_SECONDS = 0.002
_FASTEST_GROWTH = 8  # One quick slice may be luck, or a coarse clock.


class OutOfTimeError(Exception):
    pass


def check_budget(**limits: float) -> None:
    for name, limit in limits.items():
        if not (isinstance(limit, Real) and 0 < limit < inf):
            raise CrosstableError(f"The number of {name} must be finite and above 0, not {limit!r:.40}.")


def footprint(position: Position) -> int:
    """About the bytes it takes to keep the position in a table or a tree, if each move is a short string."""
    return 800 + len(position.cells) + 64 * len(position.legal_moves)


def slices(largest: int) -> Iterator[int]:
    """Sizes that start small, so that easy work ends before hard work beside it has cost much."""
    yield from (size for size in (largest >> 8, largest >> 4) if size)
    yield from repeat(largest)


def timed_slices(deadline: float, clock: Callable[[], float]) -> Iterator[int]:
    """Sizes that each take the caller about 2 ms: one at least, then more until the deadline."""
    size, began = 1, clock()
    while True:
        yield size
        if (now := clock()) >= deadline:
            return
        growth = _SLICE_SECONDS / max(now - began, _SLICE_SECONDS / _FASTEST_GROWTH)
        size, began = max(1, int(size * growth)), now


def stall() -> Work[None]:
    """Work that cannot be finished. A rival may still win the race."""
    while True:
        yield


def finish(work: Work[Result], deadline: float) -> Result:
    """Raises OutOfTimeError once `time.monotonic()` passes the deadline."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Result = done.value
            return result
        if time.monotonic() >= deadline:
            raise OutOfTimeError


def race(*rivals: Work[Result]) -> Work[Result]:
    """The result of whichever ends first. Name one twice to give it twice the time."""
    while True:
        for rival in rivals:
            try:
                next(rival)
            except StopIteration as done:
                result: Result = done.value
                return result
            yield


def give_up_after(count: int) -> Work[None]:
    for _ in range(count):
        yield
