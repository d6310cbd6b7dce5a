"""Estimates from sample games, with their intervals."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import hypot, inf, sqrt
from statistics import fmean, stdev
from typing import TypeVar

_Z = 1.96  # For 95% intervals.
FEWEST_GAMES = 5
Ending = TypeVar("Ending")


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


def share(count: float, total: int) -> Estimate:
    """With Wilson's interval, which unlike the normal approximation has a width even for 0 of 20."""
    low, high = wilson_interval(count / total, _Z**2 / total)
    return _rounded(count / total, max(0.0, low), high)


def wilson_interval(mean: float, shrinkage: float) -> tuple[float, float]:
    """`shrinkage` is the square of the z-score, divided by the size of the sample."""
    centre, margin = mean + shrinkage / 2, sqrt(shrinkage * mean * (1 - mean) + shrinkage**2 / 4)
    return (centre - margin) / (1 + shrinkage), (centre + margin) / (1 + shrinkage)


def average(numbers: Sequence[float], least: float = -inf, most: float = inf) -> Estimate:
    # Student's t for small samples, by the first two terms of its expansion around the normal.
    freedom = len(numbers) - 1
    mean, t = fmean(numbers), _Z + 2.37 / freedom + 2.82 / freedom**2
    margin = t * stdev(numbers) / sqrt(len(numbers))
    return _rounded(mean, max(least, mean - margin), min(most, mean + margin))


def difference(one: Estimate, other: Estimate) -> Estimate:
    """The first share less the second, with Newcombe's interval."""
    gap = one.mean - other.mean
    below = hypot(one.mean - one.low, other.high - other.mean)
    return _rounded(gap, gap - below, gap + hypot(one.high - one.mean, other.mean - other.low))


def percent(share: Estimate) -> str:
    return f"{share.mean:.0%} ({100 * share.low:.0f}-{100 * share.high:.0f})"


def moves(length: Estimate) -> str:
    return f"{length.mean:.1f} ({length.low:.1f}-{length.high:.1f})"


def play_games(play_one: Callable[[], Ending | None], most_games: int, deadline: float) -> list[Ending]:
    """No game starts in the last quarter of the time: dropping an unfinished one favours short games."""
    last_start = 0.75 * deadline + 0.25 * time.monotonic()
    endings: list[Ending] = []
    while len(endings) < most_games and time.monotonic() < last_start:
        endings += filter(None, [play_one()])
    return endings


def rates_of(winners: Sequence[int | None], lengths: Sequence[int]) -> Rates | None:
    if len(winners) < FEWEST_GAMES:
        return None
    first, second, draw = (share(winners.count(winner), len(winners)) for winner in (0, 1, None))
    return Rates(len(winners), first, second, draw, average(lengths, 0.0))


def _rounded(*numbers: float) -> Estimate:
    return Estimate(*(round(number, 4) for number in numbers))
