"""The connection to the database: reads on a small pool, and commits on one thread of their own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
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
_Job = tuple[Callable[[Connection], Any], Future[Any]]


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


class Database:
    """A query is a function whose first argument is a connection."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._reading = engine.execution_options(reading=True)
        self._readers = ThreadPoolExecutor(2, thread_name_prefix="read")
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._writer = Thread(target=self._commit_forever, name="commit", daemon=True)
        self._writer.start()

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
        done: Future[Answer] = Future()
        done.set_running_or_notify_cancel()
        self._jobs.put((lambda connection: query(connection, *args, **kwargs), done))
        return await asyncio.wrap_future(done)

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._readers.shutdown()
        self._engine.dispose()

    def _commit_forever(self) -> None:
        while True:
            # Whatever queued up during the last sync shares the next one.
            waiting = [self._jobs.get(), *(self._jobs.get() for _ in range(self._jobs.qsize()))]
            if jobs := [job for job in waiting if job is not None]:
                self._commit(jobs)
            if None in waiting:
                return

    def _commit(self, jobs: list[_Job]) -> None:
        try:
            with self._engine.begin() as connection:
                answers = [query(connection) for query, _ in jobs]
        except Exception as error:
            if len(jobs) > 1:  # One bad job must not take the others with it.
                for job in jobs:
                    self._commit([job])
            elif isinstance(error, DBAPIError):
                jobs[0][1].set_exception(StoreError(f"The database cannot be written: {error.orig}."))
            else:
                jobs[0][1].set_exception(error)
        else:
            for (_, done), answer in zip(jobs, answers, strict=True):
                done.set_result(answer)
