"""Seeds that decide dice, and the numbers that may be told of them."""

import os

from crosstable.games.dice import Dice

# A seed from here up is a secret. Smaller ones are typed by people, and could be found by trying them all.
_SECRET = 2**128


def secret_seed() -> int:
    return _SECRET + int.from_bytes(os.urandom(16))


def public_seed(seed: int) -> int:
    """For what every player may know, such as a road: a small seed itself, and a hash of a secret one."""
    return seed if seed < _SECRET else Dice(seed, "public").roll(0, 2**32 - 1)


def bot_seed(seed: int, seat: int) -> int:
    """A one-way hash, for a bot's own random choices."""
    return Dice(seed, f"bot/{seat}").roll(0, 2**64 - 1)
