"""Queries on the hall's own settings, and on the log of what directors did."""

import logging
import secrets
import time
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from crosstable.store.schema import audit_log, hall_settings

_SECRET = "secret"

logger = logging.getLogger(__name__)


def settings(connection: Connection) -> dict[str, Any]:
    """Those that directors choose."""
    query = select(hall_settings).where(hall_settings.c.name != _SECRET)
    return {row.name: row.value for row in connection.execute(query)}


def secret(connection: Connection) -> str:
    """It seeds lots that must come out the same each time, and that nobody else may work out."""
    return str(connection.execute(select(hall_settings.c.value).filter_by(name=_SECRET)).scalar_one())


def ensure_secret(connection: Connection) -> None:
    if connection.execute(select(hall_settings).filter_by(name=_SECRET)).first() is None:
        # A plain insert, so that of two nodes that start together the second fails, and looks again.
        connection.execute(insert(hall_settings).values(name=_SECRET, value=secrets.token_urlsafe(16)))


def rewrite_secret(connection: Connection) -> None:
    """A write that must reach the disk, and changes nothing."""
    change_settings(connection, {_SECRET: secret(connection)})


def change_settings(connection: Connection, changes: dict[str, Any]) -> None:
    for name, value in changes.items():
        connection.execute(delete(hall_settings).filter_by(name=name))
        connection.execute(insert(hall_settings).values(name=name, value=value))


def audit(connection: Connection, director: str, action: str, subject: str, details: dict[str, Any]) -> None:
    row = {"director": director, "action": action, "subject": subject, "details": details}
    connection.execute(insert(audit_log).values(at=time.time(), **row))
    logger.info("Director %r: %s%s.", director, action, f" {subject!r}" if subject else "")


def audited(connection: Connection, limit: int | None = None, offset: int = 0) -> list[dict[str, Any]]:
    """The newest first."""
    query = select(audit_log).order_by(audit_log.c.id.desc()).limit(limit).offset(offset)
    return [row._asdict() for row in connection.execute(query)]
