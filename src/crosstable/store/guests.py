"""Queries on the names under which guests were kicked."""

import time
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, or_, select

from crosstable.protocol.names import likeness
from crosstable.store.schema import guest_kicks


def kick(connection: Connection, name: str, reason: str, until: float | None) -> None:
    readmit(connection, name)
    connection.execute(insert(guest_kicks).values(likeness=likeness(name), reason=reason, until=until))


def readmit(connection: Connection, name: str) -> None:
    connection.execute(delete(guest_kicks).filter_by(likeness=likeness(name)))


def was_kicked(connection: Connection, name: str) -> bool:
    """Even if that kick has run out."""
    return connection.execute(select(guest_kicks).filter_by(likeness=likeness(name))).first() is not None


def kick_in_force(connection: Connection, name: str) -> Row[Any] | None:
    """It has the `reason` and `until`."""
    lasts = or_(guest_kicks.c.until.is_(None), guest_kicks.c.until > time.time())
    return connection.execute(select(guest_kicks).filter_by(likeness=likeness(name)).where(lasts)).first()
