"""How often something may be done. Each deed adds seconds to a debt, which time pays off."""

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
        super().__init__("too_often", f"{cause}; try again in {counted(self.seconds, 'second')}.")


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
    """One connection's own: so many deeds `at_once`, and then so many a second."""

    def __init__(self, at_once: int, per_second: float) -> None:
        self._debt, self._seconds = Debt(), 1 / per_second
        self._limit = (at_once - 0.5) * self._seconds  # Half a deed, against rounding.

    def take(self, now: float) -> bool:
        return self._debt.charge(self._seconds, self._limit, now) <= self._limit

    def add(self, deeds: float) -> None:
        """A negative number takes some away."""
        self._debt.paid_at -= deeds * self._seconds


class Throttles(Protocol):
    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        """As `Debt.charge`, to the debt that has this key."""


class LocalThrottles:
    """Those of one server, in memory."""

    def __init__(self) -> None:
        self._debts: dict[str, Debt] = defaultdict(Debt)
        self._tidy_above = _FEW_DEBTS

    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        if len(self._debts) > self._tidy_above:
            self._debts = defaultdict(
                Debt, {key: each for key, each in self._debts.items() if each.paid_at > now}
            )
            self._tidy_above = 2 * len(self._debts) + _FEW_DEBTS
        return self._debts[key].charge(seconds, limit, now)


@dataclass(frozen=True)
class Rate:
    """`burst` deeds at once, and then one every so many `seconds`. `cause` begins the refusal."""

    name: str
    burst: int
    seconds: float
    cause: str

    async def spend(
        self, throttles: Throttles, who: str, now: float, *, deeds: float = 1, patience: float = 0
    ) -> float:
        """Returns how long to wait first, which is at most `patience`. Raises TooOftenError."""
        allowed = (self.burst - 1) * self.seconds
        debt = await throttles.charge(f"{self.name}/{who}", deeds * self.seconds, allowed + patience, now)
        if debt > allowed + patience:
            raise TooOftenError(self.cause, debt - allowed - patience)
        return max(0, debt - allowed)
