"""Statements on many rows at once, for the writes that every move makes.

They are plain SQL, the same for SQLite and PostgreSQL: SQLAlchemy takes longer to build one than the database
does to run it. One statement has all the rows, since after each the thread must wait for Python's lock.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Connection

from crosstable.store.database import in_batches


def execute_on_rows(connection: Connection, sql: str, rows: Sequence[tuple[object, ...]]) -> list[Any]:
    """`{}` in the SQL stands for a VALUES list of the rows. Returns the first column of any answer."""
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    answer: list[Any] = []
    for some in in_batches(rows):
        values = ",".join([f"({','.join([mark] * len(some[0]))})"] * len(some))
        result = connection.exec_driver_sql(sql.format(f"VALUES {values}"), tuple(chain.from_iterable(some)))
        if result.returns_rows:
            answer += result.scalars().all()
    return answer


def as_json(value: object) -> str:
    return to_json(value).decode()
