"""How often something may be done. Each deed adds seconds to a debt, which time pays off."""

from dataclasses import dataclass
from math import ceil
from typing import Protocol

from crosstable.errors import RefusedError
from crosstable.text import counted

_FEW_DEBTS = 1024


class TooOftenError(RefusedError):
    def __init__(self, cause: str, seconds: float) -> None:
        self.seconds = max(1, ceil(seconds))
        super().__init__("too_often", f"{cause}; try again in {counted(self.seconds, 'second')}.")


class Throttles(Protocol):
    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        """Adds to the key's debt, unless that is above the limit. Returns the debt as it was."""


class LocalThrottles:
    """Those of one server, in memory."""

    def __init__(self) -> None:
        self._paid_at: dict[str, float] = {}
        self._tidy_above = _FEW_DEBTS

    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        debt = max(0, self._paid_at.get(key, now) - now)
        if debt <= limit:
            self._paid_at[key] = now + debt + seconds
        if len(self._paid_at) > self._tidy_above:
            self._paid_at = {each: when for each, when in self._paid_at.items() if when > now}
            self._tidy_above = 2 * len(self._paid_at) + _FEW_DEBTS
        return debt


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
