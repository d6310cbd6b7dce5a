"""Throttles that hold across the nodes of a hall."""

from itertools import count

from crosstable.store import throttles
from crosstable.store.database import Database

_CHARGES_BETWEEN_TIDYINGS = 1024


class SharedThrottles:
    """Rate limits whose state is in the database."""

    def __init__(self, database: Database) -> None:
        self._database, self._charges = database, count()

    async def charge(self, key: str, seconds: float, limit: float, now: float) -> float:
        if next(self._charges) % _CHARGES_BETWEEN_TIDYINGS == 0:
            await self._database.write_aside(throttles.forget_the_paid)
        return await self._database.write_aside(throttles.charge, key, seconds, limit)
