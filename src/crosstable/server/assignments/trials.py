"""Trials of bots that a browser cannot run, by the assignments' workers. Nothing of them is stored."""

import logging

from crosstable.assignments.trying import try_bot
from crosstable.errors import CrosstableError, MachineError, RefusedError
from crosstable.league.model import LeagueEntrant, Terms
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.limits.slow_work import WaitingLine
from crosstable.server.limits.throttles import Rate
from crosstable.server.services import Services

MOST_WAITING = 60
TRIALS = Rate("trials", 10, 20, "You have tried too many bots")

logger = logging.getLogger(__name__)


class TrialQueue:
    """A queue that runs one trial at a time, so that the other workers are left to the assignments."""

    def __init__(self, services: Services, supply: WorkerSupply) -> None:
        self._services, self._supply = services, supply
        self._line = WaitingLine("trying a bot", MOST_WAITING)
        self._askers: set[str] = set()

    async def run(self, asker: str, terms: Terms, bot: LeagueEntrant, opponent: str) -> str:
        """Returns JSON. Raises CrosstableError."""
        if asker in self._askers:
            raise RefusedError("still_playing", "Your last trial is still running; wait for it to end.")
        self._askers.add(asker)
        try:
            await TRIALS.spend(self._services.throttles, asker, self._services.clock.wall.now())
            async with self._line.turn(0):
                return await self._on_a_worker(terms, bot, opponent)
        finally:
            self._askers.remove(asker)

    async def _on_a_worker(self, terms: Terms, bot: LeagueEntrant, opponent: str) -> str:
        try:
            await self._supply.start()
        except CrosstableError as error:
            logger.error("A bot could not be tried. %s", error)
            message = "This hall has no working sandbox to run your bot in. Its log tells the director why."
            raise RefusedError("no_sandbox", message) from None
        try:
            return await self._supply.run(try_bot, terms, bot, opponent)
        except MachineError:
            raise RefusedError("busy", "The hall's machine failed, not your bot; try again.") from None
