"""Token buckets, which limit how often something may be done. Each token spent adds to a debt of seconds."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil, inf
from typing import Protocol

from crosstable.errors import RefusedError
from crosstable.text import counted

_FEW_DEBTS = 1024


class TooOftenError(RefusedError):
    def __init__(self, cause: str, seconds: float) -> None:
        self.seconds = max(1, ceil(seconds))
        wait = counted(ceil(seconds / 3600), "hour") if seconds > 7200 else counted(self.seconds, "second")
        super().__init__("too_often", f"{cause}; try again in {wait}.")


@dataclass(slots=True)
class Debt:
    paid_at: float = -inf

    def charge(self, seconds: float, limit: float, now: float) -> float:
        """Adds to the debt, unless that is above the limit. Returns the debt as it was."""
        debt = max(0, self.paid_at - now)
        if debt <= limit:
            self.paid_at = now + debt + seconds
        return debt


class Allowance:
    """One connection's token bucket: so many tokens `at_once`, and then so many a second."""

    def __init__(self, at_once: int, per_second: float) -> None:
        self._debt, self._seconds = Debt(), 1 / per_second
        self._limit = (at_once - 0.5) * self._seconds  # Half a token, against rounding.

    def take(self, now: float) -> bool:
        return self._debt.charge(self._seconds, self._limit, now) <= self._limit

    def add(self, tokens: float) -> None:
        """A negative number takes some away."""
        self._debt.paid_at -= tokens * self._seconds


class Throttles(Protocol):
    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        """As `Debt.charge`, to the debt that has this key."""


class LocalThrottles:
    """The token buckets of one server, in memory."""

    def __init__(self) -> None:
        self.debts: dict[str, Debt] = defaultdict(Debt)
        self._tidy_above = _FEW_DEBTS

    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        if len(self.debts) > self._tidy_above:
            self.debts = defaultdict(
                Debt, {key: each for key, each in self.debts.items() if each.paid_at > now}
            )
            self._tidy_above = 2 * len(self.debts) + _FEW_DEBTS
        return self.debts[key].charge(seconds, limit, now)


@dataclass(frozen=True)
class Rate:
    """The size and refill rate of one kind of token bucket.

    `burst` tokens at once, and then one every so many `seconds`. `cause` begins the refusal.
    """

    name: str
    burst: int
    seconds: float
    cause: str

    async def spend(
        self, throttles: Throttles, who: str, now: float, *, tokens: float = 1, patience: float = 0
    ) -> float:
        """Returns how long to wait first, which is at most `patience`. Raises TooOftenError."""
        allowed = (self.burst - 1) * self.seconds
        debt = await throttles.charge(f"{self.name}/{who}", tokens * self.seconds, allowed + patience, now)
        if debt > allowed + patience:
            raise TooOftenError(self.cause, debt - allowed - patience)
        return max(0, debt - allowed)
