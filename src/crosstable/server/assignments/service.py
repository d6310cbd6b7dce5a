"""A node's part in assignments: it runs jobs, and plans them for the assignments that it has leased."""

import logging

from crosstable.server import leases
from crosstable.server.assignments.grader import Grader
from crosstable.server.assignments.ladder import Ladders
from crosstable.server.assignments.ladder_views import RecentReplays
from crosstable.server.assignments.polling import Poller
from crosstable.server.assignments.runner import JobRunner
from crosstable.server.assignments.workers import WorkerSupply
from crosstable.server.services import Services
from crosstable.store import assignments
from crosstable.store.database import StoreError

logger = logging.getLogger(__name__)


class Assignments:
    """The service that runs and plans assignments' jobs on this node.

    Call `wake` after committing anything that may call for work.
    """

    def __init__(self, services: Services, supply: WorkerSupply, *, shared: bool) -> None:
        self.services, self.supply = services, supply
        self._leased: set[str] = set()
        self._grader = Grader(services, supply, self.wake)
        self._planner = Poller(services, self._plan, always=shared)
        self.runner = JobRunner(services, supply, self._planner.wake, shared=shared)
        self._ladders = Ladders(services, supply, self.runner.wake)
        self.recent_replays = RecentReplays(services, supply)

    def now(self) -> float:
        return self.services.clock.wall.time_of_day()

    def wake(self) -> None:
        self._planner.wake()
        self.runner.wake()

    async def _plan(self) -> bool:
        """Called after each job and every second, so it must cost little when nothing has changed."""
        unfinished = await self.services.database.read(assignments.unfinished)
        self._grader.wake_all()
        self._ladders.keep_only(unfinished)
        for each in unfinished:
            if await self._lease(each.id):
                try:
                    await self._grader.advance(each)
                    await self._ladders.advance(each)
                except StoreError:
                    raise
                except Exception:  # The others go on.
                    logger.exception("The assignment %s is held up.", each.id)
        return bool(unfinished)

    async def _lease(self, assignment: str) -> bool:
        if assignment not in self._leased:
            lease = await self.services.leases.claim(leases.of_assignment(assignment))
            if lease.node == self.services.postmaster.node:
                self._leased.add(assignment)
        return assignment in self._leased
