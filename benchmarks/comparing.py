"""Measuring a rate, and reporting ours beside a peer's."""

import time
from collections.abc import Callable, Sequence
from statistics import median


def per_second(
    work: Callable[[], int], seconds: float, clock: Callable[[], float] = time.process_time
) -> float:
    """Repeats `work`, which returns how many things it did, until the seconds have passed on `clock`."""
    began, done = clock(), 0
    while (spent := clock() - began) < seconds:
        done += work()
    return done / spent


def print_comparison(
    label: str, unit: str, peer: str, rounds: Sequence[tuple[float, float]], target: float | None
) -> None:
    """Each round has our rate, and then the peer's. The target is the least ratio of the two."""
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    ratios = [one / other for one, other in rounds]
    ratio = median(ratios)
    print(f"{label}: {ours:,.0f} {unit}/s; {peer}: {theirs:,.0f} {unit}/s")
    print(f"  Ratio: {ratio:.2f} (median of {len(rounds)} rounds, {min(ratios):.2f} to {max(ratios):.2f})")
    if target:
        print(f"  Target, {target} times: {'met' if ratio >= target else 'missed'}")
