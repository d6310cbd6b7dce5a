"""PostgreSQL's trigram indexes, which make searching tournaments faster and which a hall can do without."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, event, func, select, text
from sqlalchemy.exc import DBAPIError

from crosstable.store.database import cause_of

_COLUMNS = ("name_key", "games")
_FIRST_MIGRATIONS_STATEMENTS = ("CREATE EXTENSION IF NOT EXISTS pg_trgm", "CREATE INDEX trigrams_")
_ITS_SCHEMA = text("SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'pg_trgm'")

logger = logging.getLogger(__name__)


@contextmanager
def optional_trigrams(connection: Connection) -> Iterator[None]:
    """Goes round the migrations, and adds the indexes afterwards if it can.

    The first migration insists on them and may never change, so those of its statements are skipped.
    """

    def skip(_connection: Connection, _cursor: Any, statement: str, values: Any, *_: Any) -> tuple[str, Any]:
        return "SELECT 1" if statement.startswith(_FIRST_MIGRATIONS_STATEMENTS) else statement, values

    event.listen(connection, "before_cursor_execute", skip, retval=True)
    yield
    event.remove(connection, "before_cursor_execute", skip)
    try:
        with connection.begin_nested():
            _add_indexes(connection)
    except DBAPIError as error:
        logger.info("Searching many tournaments will be slower without pg_trgm: %s.", cause_of(error))


def _add_indexes(connection: Connection) -> None:
    for column in _COLUMNS:
        # Even CREATE INDEX IF NOT EXISTS would hold up the other nodes' writes.
        if connection.scalar(select(func.to_regclass(f"trigrams_{column}"))) is None:
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS pg_trgm")
            keys = f"{column} {connection.scalar(_ITS_SCHEMA)}.gin_trgm_ops"
            connection.execute(text(f"CREATE INDEX trigrams_{column} ON tournaments USING gin ({keys})"))
