"""Queries on the declared variations of a hall with several servers, which share no folder."""

import time

from sqlalchemy import Connection, delete, insert, select

from crosstable.store.schema import variations


def published(connection: Connection) -> dict[str, str]:
    """The TOML text of each."""
    query = select(variations.c.key, variations.c.toml).filter_by(is_draft=False).order_by(variations.c.key)
    return {row.key: row.toml for row in connection.execute(query)}


def publish(connection: Connection, name: str, toml: str) -> None:
    remove(connection, name)
    _add(connection, name, name, toml, is_draft=False)


def remove(connection: Connection, name: str) -> bool:
    return bool(connection.execute(delete(variations).filter_by(key=name, is_draft=False)).rowcount)


def draft(connection: Connection, key: str) -> tuple[str, str] | None:
    """Its name and its text."""
    row = connection.execute(select(variations).filter_by(key=key, is_draft=True)).first()
    return (row.name, row.toml) if row else None


def add_draft(connection: Connection, key: str, name: str, toml: str, keep: int) -> None:
    _add(connection, key, name, toml, is_draft=True)
    drafts = select(variations.c.key).filter_by(is_draft=True).order_by(variations.c.created_at.desc())
    connection.execute(delete(variations).where(variations.c.key.in_(drafts.offset(keep))))


def _add(connection: Connection, key: str, name: str, toml: str, *, is_draft: bool) -> None:
    row = {"key": key, "name": name, "toml": toml, "is_draft": is_draft, "created_at": time.time()}
    connection.execute(insert(variations), row)
