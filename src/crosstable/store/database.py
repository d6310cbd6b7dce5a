"""The connection to the database: reads on a small pool, and commits on one thread of their own."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from queue import SimpleQueue
from threading import Thread
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, OperationalError

from crosstable.errors import CrosstableError

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Item = TypeVar("Item")
_MOST_RACES = 3
# A commit costs as much as several moves. So the more writers the last one had or kept waiting, the longer
# the next gathers them, up to this time between the starts of two. A lone writer never waits.
GATHERING_SECONDS, _SECONDS_PER_WRITER = 0.01, 0.001
# Moves wait behind a commit, so work on many rows is split into commits of about this many.
ROWS_AT_ONCE = 250

logger = logging.getLogger(__name__)


class StoreError(CrosstableError):
    """The database failed. What was being written may or may not have been saved."""


class EvictedError(StoreError):
    """This server is no longer one of the hall's."""


def cause_of(error: DBAPIError) -> str:
    """Only the first line: PostgreSQL's further ones can quote what was being stored."""
    return str(error.orig).partition("\n")[0].rstrip(".")


def in_batches(items: Sequence[Item], size: int = ROWS_AT_ONCE) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def for_reading(engine: Engine) -> Engine:
    """Each transaction sees the database as of one moment, and takes no lock."""
    if engine.dialect.name == "postgresql":
        return engine.execution_options(isolation_level="REPEATABLE READ")
    return engine.execution_options(reading=True)


def without_idle_timeout(connection: Connection) -> Connection:
    """For a transaction that may be long, and whose locks no other node waits for."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
    return connection


def _planned_afresh(connection: Connection) -> Connection:
    """PostgreSQL would soon keep one plan for all of a query's values, which makes a search far slower."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL plan_cache_mode = force_custom_plan")
    return connection


@dataclass(slots=True)
class _Job:
    """One write that waits for the next commit.

    Jobs with the same `query` are done by one call, which takes their items and gives their answers.
    """

    query: Callable[[Connection, list[Any]], Sequence[Any]]
    item: Any
    done: asyncio.Future[Any]
    answer: Any = None
    error: BaseException | None = None


class Database:
    """The hall's database, as the event loop uses it.

    A query is a function whose first argument is a connection. Use it from one event loop.

    `guard` is a query that begins every commit, and stops it by raising.
    """

    def __init__(self, engine: Engine) -> None:
        self.commits, self.commit_seconds = 0, 0.0
        self.guard: Callable[[Connection], None] | None = None
        self._engine = engine
        self._connection: Connection | None = None
        self._reading = for_reading(engine)
        self._readers = ThreadPoolExecutor(2, thread_name_prefix="read")
        self._queued: list[_Job] = []
        self._committing, self._sent_at, self._last_cause = False, 0.0, ""
        self._batches: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._writer = Thread(target=self._commit_forever, name="commit", daemon=True)
        self._writer.start()

    @property
    def waiting(self) -> int:
        return len(self._queued)

    @property
    def is_committing(self) -> bool:
        return self._committing

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        def run(connection: Connection) -> Answer:
            return query(_planned_afresh(without_idle_timeout(connection)), *args, **kwargs)

        return await self._on_a_reader(self._reading, "read", run)

    async def write_aside(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """In a transaction of its own, so that no move waits for a lock that this one waits for."""
        return await self._on_a_reader(self._engine, "written", lambda each: query(each, *args, **kwargs))

    async def write(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Returns once the change is on disk. The query may be run more than once, with effect only once."""
        return await self.write_in_bulk(lambda connection, _: [query(connection, *args, **kwargs)], None)

    def write_in_bulk(
        self, query: Callable[[Connection, list[Item]], Sequence[Answer]], item: Item
    ) -> asyncio.Future[Answer]:
        """As `write`, but the query gets at once all the items that share a commit, and answers for each."""
        loop = asyncio.get_running_loop()
        self._queued.append(job := _Job(query, item, loop.create_future()))
        if not self._committing:
            self._committing = True
            loop.call_soon(self._send_batch)
        return job.done

    async def write_alone(self, work: Callable[[Connection], Answer]) -> Answer:
        """On the writer's connection between two commits, for what cannot be done in a transaction."""
        answer: Answer = await self.write_in_bulk(_each_alone, work)
        return answer

    def close(self) -> None:
        self._send_batch()
        self._batches.put(None)
        self._writer.join()
        self._readers.shutdown()
        self._engine.dispose()

    async def _on_a_reader(self, engine: Engine, done: str, query: Callable[[Connection], Answer]) -> Answer:
        def run() -> Answer:
            try:
                with engine.begin() as connection:
                    return query(connection)
            except DBAPIError as error:
                raise self._failure(done, error) from None

        return await asyncio.wrap_future(self._readers.submit(run))

    def _failure(self, done: str, error: DBAPIError) -> StoreError:
        """Players are shown it, so what has the database's address in it goes only to the log."""
        if not _is_out_of_reach(error):
            return StoreError(f"The database cannot be {done}: {cause_of(error)}.")
        if (cause := cause_of(error)) != self._last_cause:
            self._last_cause = cause
            logger.error("The database cannot be reached: %s.", cause)
        return StoreError("The database cannot be reached.")

    def _send_batch(self) -> None:
        """Whatever queued up during the last sync shares the next one."""
        batch, self._queued, self._sent_at = self._queued, [], time.monotonic()
        self._committing = bool(batch)
        if batch:
            self._batches.put(batch)

    def _answer(self, batch: list[_Job]) -> None:
        for job in batch:
            if job.done.cancelled():
                continue
            if job.error:
                job.done.set_exception(job.error)
            else:
                job.done.set_result(job.answer)
        loop = batch[0].done.get_loop()
        gathering = min(GATHERING_SECONDS, (len(batch) + len(self._queued) - 1) * _SECONDS_PER_WRITER)
        if (early := self._sent_at + gathering - time.monotonic()) > 0:
            loop.call_later(early, self._send_batch)
        else:
            loop.call_soon(self._send_batch)

    def _commit_forever(self) -> None:
        while batch := self._batches.get():
            began = time.perf_counter()
            if together := [job for job in batch if job.query is not _each_alone]:
                self._commit(together)
            for job in batch:
                if job.query is _each_alone:
                    self._do_alone(job)
            self.commits += 1
            self.commit_seconds += time.perf_counter() - began
            batch[0].done.get_loop().call_soon_threadsafe(self._answer, batch)
        if self._connection:
            self._connection.close()

    def _do_alone(self, job: _Job) -> None:
        try:
            self._connection = self._connection or self._engine.connect()
            (job.answer,) = job.query(self._connection, [job.item])
        except Exception as error:
            job.error = self._failure("written", error) if isinstance(error, DBAPIError) else error

    def _commit(self, batch: list[_Job], races: int = _MOST_RACES) -> None:
        alike = defaultdict(list)
        for job in batch:
            alike[job.query].append(job)
        try:
            connection = self._connection = self._connection or self._engine.connect()
            with connection.begin():
                if self.guard:
                    self.guard(connection)
                for query, jobs in alike.items():
                    for job, answer in zip(jobs, query(connection, [job.item for job in jobs]), strict=True):
                        job.answer = answer
        except Exception as error:
            failure: Exception = error
            if isinstance(error, DBAPIError):
                failure = self._failure("written", error)
                if self._connection:
                    _roll_back(self._connection)
            # One bad job must not take the others with it, but a failing disk is not tried once for each.
            if len(batch) > 1 and not _concerns_every_job(error):
                for job in batch:
                    self._commit([job])
            elif races and _lost_a_race(error):
                self._commit(batch, races - 1)
            else:
                for job in batch:
                    job.error = failure


def _each_alone(connection: Connection, works: list[Callable[[Connection], Any]]) -> list[Any]:
    return [work(connection) for work in works]


def _roll_back(connection: Connection) -> None:
    """A failed COMMIT can leave its transaction open.

    The connection is kept if it can be: on a full disk SQLite cannot be opened again, not even to read.
    """
    if not connection.invalidated:
        try:
            connection.connection.rollback()
        except connection.dialect.loaded_dbapi.Error:
            connection.invalidate()


def _concerns_every_job(error: Exception) -> bool:
    if not isinstance(error, DBAPIError):
        return isinstance(error, EvictedError)
    name = getattr(error.orig, "sqlite_errorname", "")
    return name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR")) or _is_out_of_reach(error)


def _is_out_of_reach(error: DBAPIError) -> bool:
    """An error of psycopg's with no state is no answer of PostgreSQL's, but the lack of one."""
    is_unanswered = isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", "") is None
    return error.connection_invalidated or is_unanswered


def _lost_a_race(error: Exception) -> bool:
    """A duplicate key or a deadlock in PostgreSQL. Run again, the query sees what the other node wrote."""
    return getattr(getattr(error, "orig", None), "sqlstate", None) in ("23505", "40P01")
