"""Drawing lots. Hashing gives the same draw from a seed in every version of Python."""

from collections.abc import Iterable
from hashlib import sha256
from typing import TypeVar

Item = TypeVar("Item")


def shuffled(items: Iterable[Item], *seed: object) -> list[Item]:
    lots = ((sha256(f"{seed} {index}".encode()).digest(), item) for index, item in enumerate(items))
    return [item for _, item in sorted(lots, key=lambda lot: lot[0])]


def number_by_lot(below: int, *seed: object) -> int:
    return int.from_bytes(sha256(str(seed).encode()).digest()) % below
