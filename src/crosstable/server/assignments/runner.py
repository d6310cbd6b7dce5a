"""Claims jobs from the queue in the database, has workers do them, and stores the results."""

import logging
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.jobs import run_job
from crosstable.errors import CrosstableError
from crosstable.league.workers import Workers
from crosstable.server.assignments.polling import Poller
from crosstable.server.assignments.workers import SPARE_FOR_CHECKS, WorkerSupply
from crosstable.server.services import Services
from crosstable.store import assignments, jobs, versions
from crosstable.store.database import StoreError
from crosstable.store.jobs import StoredJob

RETRY_SECONDS = 15

logger = logging.getLogger(__name__)


class JobRunner:
    """One node's share of the queue. A job that the machine fails is tried again, and is never scored.

    `problem` says why this node can run nothing, and what to do about it.
    """

    def __init__(
        self, services: Services, supply: WorkerSupply, finished: Callable[[], None], *, shared: bool
    ) -> None:
        self.problem: str | None = None
        self._services, self._supply, self._finished = services, supply, finished
        self._database, self._node = services.database, services.postmaster.node
        self._now = services.clock.wall.time_of_day
        self._running: dict[int, StoredJob] = {}
        self._may_hold_stale_claims, self._start_at = True, 0.0
        self.wake = Poller(services, self._poll, always=shared).wake

    async def _poll(self) -> bool:
        if not await self._database.read(jobs.any_unfinished):
            return False
        if self._may_hold_stale_claims:  # From before a restart, or from a commit that seemed to fail.
            await self._database.write(jobs.release_all_but, self._node, [*self._running])
            self._may_hold_stale_claims = False
        if (self._supply.running or await self._claimable(1, 1)) and (workers := await self._workers()):
            free = max(workers.size, 1) - len(self._running)
            sittings = sum(each.purpose != "check" for each in self._running.values())
            wanted = await self._claimable(free, max(workers.size - SPARE_FOR_CHECKS, 1) - sittings)
            if wanted := wanted[: max(free, 0)]:
                await self._claim(wanted)
        return True

    async def _claimable(self, checks: int, sittings: int) -> list[int]:
        return await self._database.read(jobs.claimable, self._node, checks, sittings, self._now())

    async def _workers(self) -> Workers | None:
        if self._now() < self._start_at:
            return None
        try:
            workers = await self._supply.start()
        except CrosstableError as error:
            if str(error) != self.problem:
                logger.error("Nothing that is handed in can run. %s", error)
            self.problem, self._start_at = str(error), self._now() + RETRY_SECONDS
            return None
        self.problem = None
        return workers

    async def _claim(self, wanted: list[int]) -> None:
        try:
            claimed = await self._database.write(jobs.claim, wanted, self._node, self._now())
        except StoreError:
            self._may_hold_stale_claims = True
            raise
        for job in claimed:
            self._running[job.id] = job
            self._services.spawn(self._run(job))
        if len(claimed) < len(wanted):  # Another node was quicker.
            self.wake()

    async def _run(self, job: StoredJob) -> None:
        try:
            await self._do(job)
        except StoreError as error:
            logger.error("A job will be done again: %s", error)
            self._may_hold_stale_claims = True
        else:
            self.wake()
            self._finished()
        finally:
            del self._running[job.id]

    async def _do(self, job: StoredJob) -> None:
        database = self._database
        try:
            terms = (await database.read(assignments.get, job.assignment)).terms(sandbox=self._supply.sandbox)
            entrants = await database.read(versions.entrants, job.versions)
            result, records = await self._supply.run(run_job, terms, job.sitting, entrants)
        except StoreError:
            raise
        except CrosstableError as error:
            logger.warning("A %s job of %s will be tried again. %s", job.purpose, job.assignment, error)
            await database.write(jobs.postpone, job.id, self._node, str(error), self._now() + RETRY_SECONDS)
        else:
            await database.write(self._store, job, result, records)

    def _store(self, connection: Connection, job: StoredJob, result: Any, records: list[bytes]) -> None:
        is_check = job.purpose == "check"
        stored = jobs.finish(
            connection, job.id, self._node, None if is_check else result, records, self._now()
        )
        if stored and is_check:
            versions.record_check(connection, job.versions[0], result)
