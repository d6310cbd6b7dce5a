"""Copying a whole hall from one database to another, of either kind."""

from sqlalchemy import Connection, Table, func, insert, select

from crosstable.errors import CrosstableError
from crosstable.store import schema

_ROWS_AT_ONCE = 5000
# The first three are about servers that are running. Variations are files wherever there is one server.
_LEFT_BEHIND = (schema.nodes, schema.leases, schema.throttles, schema.variations)


def copy_hall(source: Connection, target: Connection) -> dict[str, int]:
    """Both must be in a transaction. Returns how many rows each table has."""
    tables = [table for table in schema.metadata.sorted_tables if table not in _LEFT_BEHIND]
    if any(_count(target, table) for table in (*tables, schema.nodes)):
        raise CrosstableError(
            "That database already holds a hall, or a server has run on it; give a new one."
        )
    for table in tables:
        rows = source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE))
        for some in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in some])
        if target.dialect.name == "postgresql" and (counter := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, counter.name)
            target.execute(select(func.setval(sequence, func.max(counter))))
    return {table.name: _count(target, table) for table in tables}


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
