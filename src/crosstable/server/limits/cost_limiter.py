"""Shares out costly answers, such as replays and exports, by the time that each asker has had."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from math import inf

from crosstable.server.letters import Visitor
from crosstable.server.limits.slow_work import WaitingLine
from crosstable.server.limits.throttles import TooOftenError
from crosstable.server.services import Services
from crosstable.store import accounts

MAX_DEBT_SECONDS = 30
MAX_WAITING = 256
# What a request costs besides the time that it takes.
LEAST_SECONDS = 1 / 128
# Those with no account share their address's budget, so it is that much larger.
ACCOUNTS_TO_AN_ADDRESS = 8


class CostLimiter:
    """A limit on the server's time that each asker may use.

    `what` completes the sentence "Too many people are ... at once".
    """

    def __init__(self, services: Services, what: str) -> None:
        self._services, self._what = services, what
        self._line = WaitingLine(what, MAX_WAITING)

    @asynccontextmanager
    async def turn(self, asker: Visitor) -> AsyncIterator[None]:
        """Raises RefusedError. Whoever is in debt waits in line, behind those who owe less.

        A director is never refused, and goes to the head of the line.
        """
        throttles, now = self._services.throttles, self._services.clock.wall.now
        key, weight = f"{self._what}/{asker.payer}", ACCOUNTS_TO_AN_ADDRESS if asker.has_account else 1
        debt = await throttles.charge(key, weight * LEAST_SECONDS, MAX_DEBT_SECONDS, now())
        directs = bool(debt) and await self._is_director(asker)
        if debt > MAX_DEBT_SECONDS and not directs:
            who = "You have" if asker.has_account else "Visitors at your address who are not logged in have"
            raise TooOftenError(f"{who} been {self._what} too often", debt - MAX_DEBT_SECONDS)
        async with self._line.turn(0 if directs else debt) if debt else nullcontext():
            began = now()
            try:
                yield
            finally:
                await throttles.charge(key, weight * (now() - began), inf, now())

    async def _is_director(self, asker: Visitor) -> bool:
        if not asker.has_account:
            return False
        directors = await self._services.database.read(accounts.directors)
        return any(each.identity == asker.identity and each.may_direct for each in directors)
