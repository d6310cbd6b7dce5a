"""Queries on the open rooms that have more to them than their latest match."""

from typing import Any

from sqlalchemy import Connection, delete, insert, select

from crosstable.store.schema import rooms


def codes(connection: Connection) -> list[str]:
    return list(connection.scalars(select(rooms.c.code)))


def setup_of(connection: Connection, code: str) -> dict[str, Any] | None:
    setup: dict[str, Any] | None = connection.scalar(select(rooms.c.setup).filter_by(code=code))
    return setup


def save(connection: Connection, setups: dict[str, dict[str, Any] | None]) -> None:
    """None removes a room."""
    connection.execute(delete(rooms).where(rooms.c.code.in_(setups)))
    if rows := [{"code": code, "setup": setup} for code, setup in setups.items() if setup]:
        connection.execute(insert(rooms), rows)
