"""How games of a variation turn out, estimated by playing them."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev

from crosstable.errors import CrosstableError
from crosstable.games.game import Game
from crosstable.games.grid.soundness import MAX_MOVES
from crosstable.games.moves import Move
from crosstable.games.position import Position

_Z = 1.96  # For 95% intervals.
FEWEST_GAMES = 5
_ENDLESS = 10 * MAX_MOVES


@dataclass(frozen=True)
class Estimate:
    """A mean, and the ends of its 95% confidence interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Rates:
    """The shares of games won by each side and drawn, and their length in both players' moves."""

    games: int
    first: Estimate
    second: Estimate
    draw: Estimate
    length: Estimate


def share(count: int, total: int) -> Estimate:
    """Wilson's interval, which unlike the normal one is honest about 0 of 20."""
    mean, pull = count / total, _Z**2 / total
    centre = (mean + pull / 2) / (1 + pull)
    margin = sqrt(pull * mean * (1 - mean) + pull**2 / 4) / (1 + pull)
    return _rounded(mean, centre - margin, centre + margin)


def average(numbers: list[int]) -> Estimate:
    # Student's t for small samples, by the first two terms of its expansion around the normal.
    freedom = len(numbers) - 1
    mean, t = fmean(numbers), _Z + 2.37 / freedom + 2.82 / freedom**2
    margin = t * stdev(numbers) / sqrt(len(numbers))
    return _rounded(mean, mean - margin, mean + margin)


def sample(game: Game, choose: Callable[[Position], Move], most_games: int, deadline: float) -> Rates | None:
    """Play games with `choose` on both sides. None if too few were finished in time.

    Dropping the game in hand at the deadline would favour short games, so none starts in the last quarter.
    """
    last_start = deadline - (deadline - time.monotonic()) / 4
    winners: list[int | None] = []
    lengths: list[int] = []
    while len(winners) < most_games and time.monotonic() < last_start:
        position, length = game.start(), 0
        while not position.outcome and time.monotonic() < deadline:
            position, length = position.play(choose(position)), length + 1
            if length == _ENDLESS:
                raise CrosstableError(
                    f"A game of {game.name} was not over after {length:,} moves: set max_moves."
                )
        if position.outcome:
            winners.append(position.outcome.winner)
            lengths.append(length)
    if len(winners) < FEWEST_GAMES:
        return None
    first, second, draw = (share(winners.count(winner), len(winners)) for winner in (0, 1, None))
    return Rates(len(winners), first, second, draw, average(lengths))


def _rounded(*numbers: float) -> Estimate:
    return Estimate(*(max(0.0, round(number, 4)) for number in numbers))
