"""Finds the permutations of cells that keep a game's structure, from that structure alone.

So 4x4 gets 32 symmetries where geometry suggests 8, and a lopsided extra line takes away the right ones.
The method is individualisation and refinement: colour cells by their surroundings until nothing more
tells them apart, single one out, and repeat.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from crosstable.games.board import Line
from crosstable.search.compiled.jit import Array

# Cells visited before settling for the symmetries found so far, which is about 0.1 s. Any subset is sound.
_EFFORT = 4_000_000
_ROUND_OVERHEAD = 1500


def symmetries(cell_count: int, families: Sequence[Sequence[Line]], limit: int) -> list[list[int]]:
    """Up to `limit` permutations, the identity first, that map each family of sets of cells onto itself."""
    identity = list(range(cell_count))
    return [identity, *islice(_Search(cell_count, families).others(), limit - 1)]


def scramble(numbers: Array) -> Array:
    """SplitMix64: the same well-spread 64-bit numbers on every platform."""
    numbers = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    numbers = (numbers ^ numbers >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    numbers = (numbers ^ numbers >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(numbers ^ numbers >> np.uint64(31))


class _Search:
    """A search for the permutations of cells that keep a game's structure."""

    def __init__(self, cell_count: int, families: Sequence[Sequence[Line]]) -> None:
        sets = [(kind, cells) for kind, family in enumerate(families) for cells in family]
        self._sets = {(kind, frozenset(cells)) for kind, cells in sets}
        self._kinds = scramble(np.array([kind for kind, _ in sets]))
        self._members = np.array([cell for _, cells in sets for cell in cells], np.intp)
        self._owners = np.array([n for n, (_, cells) in enumerate(sets) for _ in cells], np.intp)
        self._cell_count = cell_count
        self._effort = _EFFORT

    def others(self) -> Iterator[list[int]]:
        orders = self._orders()
        first = next(orders, None)
        for order in orders:
            mapping = np.empty_like(order)
            mapping[first] = order
            image = mapping.tolist()
            self._effort -= 4 * len(self._members)
            if all((kind, frozenset(image[c] for c in cells)) in self._sets for kind, cells in self._sets):
                yield image

    def _orders(self) -> Iterator[Array]:
        """Orderings of the cells. Two that a symmetry relates list corresponding cells side by side."""
        pending = [np.zeros(self._cell_count, np.uint64)]
        while pending and self._effort > 0:
            colours = self._refined(pending.pop())
            values, counts = np.unique(colours, return_counts=True)
            if len(values) == len(colours):
                yield np.argsort(colours)
                continue
            for cell in np.flatnonzero(colours == values[counts.argmax()]):
                pending.append(colours.copy())
                pending[-1][cell] ^= np.uint64(1)

    def _refined(self, colours: Array) -> Array:
        distinct = 0
        while distinct < (distinct := len(np.unique(colours))):
            self._effort -= len(self._members) + _ROUND_OVERHEAD
            colours, of_sets = scramble(colours), self._kinds.copy()
            np.add.at(of_sets, self._owners, colours[self._members])
            np.add.at(colours, self._members, scramble(of_sets)[self._owners])
        return colours
