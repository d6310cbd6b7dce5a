"""Ridding a SQLite file of what was deleted from it, which lingers in free space and in the write-ahead log.

PostgreSQL's files, logs and replicas are its administrator's to clear, so there this does nothing.
"""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from sqlalchemy import Connection

from crosstable.store.database import Database, StoreError

# The log cannot be emptied while somebody reads it. Moves wait during each try, and go on between them.
_MILLISECONDS_TO_A_TRY, _SECONDS_BETWEEN_TRIES = 20, 0.1


async def compact(database: Database, tries: int) -> None:
    """Raises StoreError."""
    await database.write_alone(_rebuild)
    for _ in range(tries):
        if await database.write_alone(_empty_the_log):
            return
        await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
    raise StoreError("The database cannot be compacted while another program is reading it.")


def _rebuild(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        with _cursor(connection) as cursor:
            cursor.execute("VACUUM")


def _empty_the_log(connection: Connection) -> bool:
    if connection.dialect.name != "sqlite":
        return True
    with _cursor(connection) as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_MILLISECONDS_TO_A_TRY}")
        try:
            is_busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
    return not is_busy


@contextmanager
def _cursor(connection: Connection) -> Iterator[sqlite3.Cursor]:
    """The driver's own, since SQLAlchemy would begin a transaction."""
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    try:
        with closing(driver.cursor()) as cursor:
            yield cursor
    except sqlite3.Error as error:
        raise StoreError(f"The database cannot be compacted: {error}.") from None
