"""Keeps the house bots that one visitor sets going to a share of the processor."""

from collections import defaultdict
from math import inf

from crosstable.server.clock import Clock
from crosstable.server.limits.throttles import Debt

# Of one core. Their tables take about as much again.
SHARE = 0.1


class CpuShares:
    """A token bucket of processor time for each sponsor."""

    def __init__(self, clock: Clock, burst_seconds: float) -> None:
        self._clock, self._burst_seconds = clock, burst_seconds
        self._debts: dict[str, Debt] = defaultdict(Debt)

    def charge(self, sponsor: str, cpu_seconds: float) -> None:
        self._debts[sponsor].charge(cpu_seconds / SHARE, inf, self._clock.now())

    def rests_until(self, sponsor: str) -> float:
        return self._debts[sponsor].paid_at - self._burst_seconds / SHARE
