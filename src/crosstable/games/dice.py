"""Random draws that come out the same on every platform and in every version of Python."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """A seeded source of random draws.

    Each draw hashes the seed, the occasion and a count, so that past draws tell nothing of later ones.
    """

    def __init__(self, seed: int | str, occasion: int | str) -> None:
        self._prefix = f"{seed}/{occasion}/"
        self._draws = 0

    def roll(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        self._draws += 1
        digest = blake2b(f"{self._prefix}{self._draws}".encode(), digest_size=16).digest()
        return low + int.from_bytes(digest) % (high - low + 1)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.roll(0, len(items) - 1)]

    def weighted(self, probabilities: Mapping[Item, float]) -> Item:
        left = self.roll(0, 2**53 - 1) / 2**53
        for item, probability in probabilities.items():
            if (left := left - probability) < 0:
                return item
        return item  # Rounding has left a sliver over.

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        left = list(items)
        return [left.pop(self.roll(0, len(left) - 1)) for _ in items]
