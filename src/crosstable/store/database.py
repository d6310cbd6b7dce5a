"""The connection to the database: reads on a small pool, and commits on one thread of their own."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, Concatenate, ParamSpec, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from pydantic_core import from_json, to_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from crosstable.errors import CrosstableError
from crosstable.store.leftovers import refuse_a_foreign_log

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Item = TypeVar("Item")


class StoreError(CrosstableError):
    """The database failed. What was being written may or may not have been saved."""


def open_engine(path: Path) -> Engine:
    """Creates the file if need be, and brings its schema up to date."""
    refuse_a_foreign_log(path)
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        json_serializer=lambda value: to_json(value).decode(),
        json_deserializer=from_json,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # We begin transactions ourselves, so that migrations are atomic too.
        connection.isolation_level = None
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        reading = connection.get_execution_options().get("reading")
        connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")

    config = Config()
    config.set_main_option("script_location", "crosstable.store:migrations")
    try:
        with engine.begin() as connection:
            if (tables := inspect(connection).get_table_names()) and "alembic_version" not in tables:
                raise StoreError(f"{path} is the database of another program; give another --data.")
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    except DBAPIError as error:
        raise StoreError(f"Cannot use {path} as the database: {error.orig}.") from None
    except CommandError:
        raise StoreError(f"{path} was written by a newer Crosstable; upgrade to open it.") from None
    return engine


@dataclass(slots=True)
class _Job:
    """Jobs with the same `query` are done by one call, which takes their items and gives their answers."""

    query: Callable[[Connection, list[Any]], Sequence[Any]]
    item: Any
    done: asyncio.Future[Any]
    answer: Any = None
    error: BaseException | None = None


class Database:
    """A query is a function whose first argument is a connection. Use it from one event loop."""

    def __init__(self, engine: Engine) -> None:
        self.commits, self.commit_seconds = 0, 0.0
        self._engine = engine
        self._reading = engine.execution_options(reading=True)
        self._readers = ThreadPoolExecutor(2, thread_name_prefix="read")
        self._queued: list[_Job] = []
        self._committing = False
        self._batches: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._writer = Thread(target=self._commit_forever, name="commit", daemon=True)
        self._writer.start()

    @property
    def waiting(self) -> int:
        return len(self._queued)

    async def read(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        def run() -> Answer:
            try:
                with self._reading.connect() as connection:
                    return query(connection, *args, **kwargs)
            except DBAPIError as error:
                raise StoreError(f"The database cannot be read: {error.orig}.") from error

        return await asyncio.wrap_future(self._readers.submit(run))

    async def write(
        self,
        query: Callable[Concatenate[Connection, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Returns once the change is on disk. The query may be run twice, the first time to no effect."""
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

    def close(self) -> None:
        self._send_batch()
        self._batches.put(None)
        self._writer.join()
        self._readers.shutdown()
        self._engine.dispose()

    def _send_batch(self) -> None:
        """Whatever queued up during the last sync shares the next one."""
        batch, self._queued = self._queued, []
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
        batch[0].done.get_loop().call_soon(self._send_batch)

    def _commit_forever(self) -> None:
        with self._engine.connect() as connection:
            while batch := self._batches.get():
                began = time.perf_counter()
                self._commit(connection, batch)
                self.commits += 1
                self.commit_seconds += time.perf_counter() - began
                batch[0].done.get_loop().call_soon_threadsafe(self._answer, batch)

    def _commit(self, connection: Connection, batch: list[_Job]) -> None:
        alike = defaultdict(list)
        for job in batch:
            alike[job.query].append(job)
        try:
            with connection.begin():
                for query, jobs in alike.items():
                    for job, answer in zip(jobs, query(connection, [job.item for job in jobs]), strict=True):
                        job.answer = answer
        except Exception as error:
            failure: Exception = error
            if isinstance(error, DBAPIError):
                failure = StoreError(f"The database cannot be written: {error.orig}.")
                _roll_back(connection)
            # One bad job must not take the others with it, but a failing disk is not tried once for each.
            if len(batch) > 1 and not _concerns_every_job(error):
                for job in batch:
                    self._commit(connection, [job])
            else:
                for job in batch:
                    job.error = failure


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
    name = getattr(getattr(error, "orig", None), "sqlite_errorname", "")
    return name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_IOERR"))
