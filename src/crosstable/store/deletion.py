"""Deleting rows together with the rows that refer to them, which the schema's foreign keys do not do."""

from sqlalchemy import ColumnElement, Connection, Table, delete, select

from crosstable.store.schema import metadata


def delete_cascading(connection: Connection, table: Table, condition: ColumnElement[bool]) -> None:
    """The `condition` is evaluated several times, so it must not depend on the rows that refer to these."""
    for other in metadata.tables.values():
        for key in other.foreign_keys:
            if key.references(table):
                delete_cascading(connection, other, key.parent.in_(select(key.column).where(condition)))
    connection.execute(delete(table).where(condition))
