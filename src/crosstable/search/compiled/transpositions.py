"""The transposition table: for a position, the goals known to be reached and known to be missed.

A prover numbers its goals from 1, the hardest first, so two bounds say all that is known.
"""

from collections.abc import Callable

import numpy as np

from crosstable.search.compiled.jit import Array, inner, prefetch, record_layout, signed
from crosstable.search.work import Work, slices

NO, YES, OPEN = 0, 1, 2
ENTRY = record_layout(key=np.uint64, wins_from=np.int16, fails_up_to=np.int16, work=np.uint32)
# Odd, so multiplying by it spreads keys over the table and merges none.
SPREAD = 0x9E3779B97F4A7C15
_BUCKET = 4  # Entries, which fill one cache line.
_BUCKET_BYTES = _BUCKET * ENTRY.itemsize
_NEVER = 2**15 - 1
_GROWTH = 16
_MOVED_AT_ONCE = 4096


@inner
def spread(number: int) -> np.uint64:
    return np.uint64(number) * np.uint64(SPREAD)


@inner
def _bucket(entries: Array, key: np.uint64) -> int:
    return int(signed(key >> np.uint64(33)) * (len(entries) // _BUCKET) >> 31) * _BUCKET


@inner
def prefetch_bucket(entries: Array, key: np.uint64) -> None:
    prefetch(entries[_bucket(entries, key)])


@inner
def recall(entries: Array, key: np.uint64, goal: int) -> int:
    first = _bucket(entries, key)
    for index in range(first, first + _BUCKET):
        entry = entries[index]
        if entry.key == key and entry.work:
            return YES if goal >= entry.wins_from else NO if goal <= entry.fails_up_to else OPEN
    return OPEN


@inner
def remember(entries: Array, key: np.uint64, goal: int, answer: int, work: int) -> None:
    """A new position takes the place of whichever in its bucket was cheapest to search."""
    chosen = first = _bucket(entries, key)
    for index in range(first, first + _BUCKET):
        if entries[index].key == key:
            chosen = index
            break
        if entries[index].work < entries[chosen].work:
            chosen = index
    entry = entries[chosen]
    if entry.key != key or entry.work == 0:
        entry.key, entry.wins_from, entry.fails_up_to, entry.work = key, _NEVER, 0, 0
    entry.work = min(entry.work + work, 2**32 - 1)
    if answer == YES:
        entry.wins_from = min(entry.wins_from, goal)
    else:
        entry.fails_up_to = max(entry.fails_up_to, goal)


class Transpositions:
    """The prover's transposition table.

    Starts small and grows twice, so that an easy game costs little memory.
    """

    def __init__(self, megabytes: float) -> None:
        buckets = megabytes * 1e6 / _BUCKET_BYTES / (1 + 1 / _GROWTH)  # The last two sizes briefly coexist.
        self.entries = _empty(max(1, int(min(buckets, 2**31)) // _GROWTH**2))
        self.nodes_searched = 0
        self._most_entries = len(self.entries) * _GROWTH**2
        self._larger, self._moved = self.entries, 0

    def search(self, go_on: Callable[[Array, int], int], largest_slice: int) -> Work[int]:
        """Calls a kernel with the entries and a number of positions, until its answer is not OPEN."""
        for nodes in slices(largest_slice):
            while self.grow_a_little():
                yield
            if (answer := go_on(self.entries, nodes)) != OPEN:
                break
            self.nodes_searched += nodes
            yield
        return answer

    def grow_a_little(self) -> bool:
        """Does a slice of work and returns True if the table is being enlarged."""
        entries, start = self.entries, self._moved
        if len(entries) == self._most_entries or self.nodes_searched < 2 * len(entries):
            return False
        buckets = len(entries) // _BUCKET * _GROWTH
        if start == 0:
            self._larger = _empty(buckets)
        # Each bucket splits into several, so its entries keep their places within theirs and never clash.
        used = start + np.flatnonzero(entries["work"][start : start + _MOVED_AT_ONCE])
        bucket = (entries["key"][used] >> np.uint64(33)).astype(np.int64) * buckets >> 31
        self._larger[bucket * _BUCKET + used % _BUCKET] = entries[used]
        self._moved += _MOVED_AT_ONCE
        if self._moved >= len(entries):
            self.entries, self._moved = self._larger, 0
        return True


def _empty(buckets: int) -> Array:
    """Aligned, so that no bucket straddles two cache lines."""
    memory = np.zeros((buckets + 1) * _BUCKET_BYTES, np.uint8)
    return memory[-memory.ctypes.data % _BUCKET_BYTES :][: buckets * _BUCKET_BYTES].view(ENTRY)
