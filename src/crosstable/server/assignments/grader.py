"""Closes assignments at their deadlines, queues the games that their marks need, and stores the marks."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack
from typing import Any

from sqlalchemy import Connection

from crosstable.assignments.grading import FrozenClass, Marked, next_step, write_feedback
from crosstable.assignments.jobs import Job
from crosstable.assignments.model import Assignment
from crosstable.errors import CrosstableError
from crosstable.league.model import LeagueEntrant
from crosstable.league.workers import local_executor
from crosstable.players.kinds import bots_for
from crosstable.server.assignments import freezing
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.assignments.runner import RETRY_SECONDS
from crosstable.server.assignments.workers import NICENESS, WorkerSupply
from crosstable.server.services import Services
from crosstable.store import assignments, gradings, jobs, versions
from crosstable.store.database import StoreError, in_batches
from crosstable.store.gradings import StoredGrading
from crosstable.text import one_line

_STUDENTS_AT_ONCE = 20

logger = logging.getLogger(__name__)


class Grader:
    """The service that grades this node's assignments.

    Each grading has a task, and a process of its own, which keeps names off a cluster and delays no check.
    All that it knows is in the database, so after a crash it goes on from there.
    """

    def __init__(self, services: Services, supply: WorkerSupply, wake: Callable[[], None]) -> None:
        self._services, self._supply, self._wake = services, supply, wake
        self._database, self._now = services.database, services.clock.wall.time_of_day
        self._wakeups: dict[str, asyncio.Event] = {}
        self._retry_at: dict[str, float] = {}

    def wake_all(self) -> None:
        """Wakes each grading's task, since its games may be over, or its assignment deleted."""
        for wakeup in self._wakeups.values():
            wakeup.set()

    async def advance(self, assignment: Assignment) -> None:
        database, now, closes_at = self._database, self._now(), assignment.settings.closes_at
        if assignment.id in self._wakeups or closes_at is None or now < closes_at:
            return
        if await database.read(gradings.is_due, assignment, now):
            await database.write(gradings.follow_deadline, assignment.id, now)
            self._wake()
        elif now >= self._retry_at.get(assignment.id, 0):
            grading = (await database.read(gradings.history, assignment)).running
            if grading and not grading.problem:
                self._wakeups[assignment.id] = asyncio.Event()
                self._services.spawn(self._run(grading))

    async def _run(self, grading: StoredGrading) -> None:
        assignment, stack = grading.assignment_id, ExitStack()
        try:
            await self._grade_or_stop(grading, stack.enter_context(local_executor(1, NICENESS)).executor)
        except (StoreError, BrokenExecutor, OSError) as error:
            logger.error("The grading of %s will be tried again: %s", assignment, error)
            self._retry_at[assignment] = self._now() + RETRY_SECONDS
        finally:
            await asyncio.to_thread(stack.close)
            del self._wakeups[assignment]
            self._wake()

    async def _grade_or_stop(self, grading: StoredGrading, process: Executor) -> None:
        try:
            await self._grade(grading, process)
            return
        except (StoreError, BrokenExecutor, OSError):
            raise
        except CrosstableError as error:
            problem = one_line(str(error))
        except Exception as error:
            logger.exception("The grading of %s has failed.", grading.assignment_id)
            problem = f"Grading failed with {type(error).__name__}; the server's log says more."
        await self._database.write(gradings.change, grading, problem=problem)

    async def _grade(self, grading: StoredGrading, process: Executor) -> None:
        """The class is read afresh for each step, so a correction on the way is taken in."""
        database, supply, wakeup = self._database, self._supply, self._wakeups[grading.assignment_id]
        assignment = await database.read(assignments.get, grading.assignment_id)
        filler = next(iter(bots_for(await frozen_game(assignment, supply)).house))
        await database.write(
            versions.add_reference, assignment.id, LeagueEntrant(filler, filler), self._now()
        )
        while True:
            wakeup.clear()
            now = self._now()
            progress = await database.read(freezing.progress, assignment.id, now)
            if progress is None or progress.grading != grading.id:
                return
            if progress.stage != "feedback" and progress.done < progress.total:
                await wakeup.wait()
                continue
            frozen = await database.read(freezing.freeze, grading, filler, supply.sandbox, now)
            if frozen is None:
                continue
            results = await database.read(gradings.results, assignment.id)
            step = await asyncio.wrap_future(process.submit(next_step, frozen, results, supply.scratch))
            if not step.jobs:
                await self._store_marks(grading, frozen, step.marks, process)
                await database.write(gradings.finish, grading, freezing.summary(frozen), now, self._now())
            for some in in_batches(step.jobs, 100):
                await database.write(self._queue, grading, some, step.sittings)
                self._wake()

    def _queue(self, connection: Connection, grading: StoredGrading, new: Sequence[Job], total: int) -> None:
        if gradings.change(connection, grading, sittings=total, students=0):
            jobs.add(connection, grading.assignment_id, new, self._now())

    async def _store_marks(
        self, grading: StoredGrading, frozen: FrozenClass, marks: Sequence[Marked], process: Executor
    ) -> None:
        await self._database.write(gradings.clear_marks, grading, len(marks))
        for some in in_batches(marks, _STUDENTS_AT_ONCE):
            wanted = [kept for each in some if each.games for kept in each.games.kept]
            records = await self._database.read(gradings.records, grading.assignment_id, wanted)
            writing = process.submit(write_feedback, frozen, some, records, self._supply.scratch)
            written = zip(some, await asyncio.wrap_future(writing), strict=True)
            rows: list[Any] = [(frozen.candidates[each.candidate], *both) for each, both in written]
            if not await self._database.write(gradings.add_marks, grading, rows):
                return
