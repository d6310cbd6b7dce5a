"""Queries on assignments."""

import secrets
from dataclasses import fields
from typing import Any

from sqlalchemy import ColumnElement, Connection, exists, func, insert, or_, select, update

from crosstable.assignments.model import Assignment
from crosstable.assignments.settings import Settings
from crosstable.errors import RefusedError
from crosstable.protocol.names import hyphenated, name_key, slug
from crosstable.store import schema
from crosstable.store.deletion import delete_cascading
from crosstable.store.schema import assignments, gradings, participants

_ASSIGNMENTS = select(*(assignments.c[each.name] for each in fields(Assignment))).order_by("created_at", "id")


def create(connection: Connection, name: str, settings: Settings, rules: dict[str, str], now: float) -> str:
    """Returns its id."""
    require_free(connection, name)
    made = stem = slug(name)
    while not made or find(connection, assignments.c.id == made):
        made = f"{stem or 'assignment'}-{secrets.token_hex(2)}"
    row = {"id": made, "name": name, "name_key": name_key(name), "rules": rules, "created_at": now}
    row |= {"settings": settings.model_dump(mode="json"), "secret": secrets.token_hex(16)}
    connection.execute(insert(assignments).values(**row, status="open", paused=False, released=False))
    return made


def require_free(connection: Connection, name: str, but_for: str = "") -> None:
    if find(connection, _is_called(name), assignments.c.id != but_for):
        raise RefusedError("name_taken", f"There is already an assignment with the name or id {name!r}.")


def find(connection: Connection, *conditions: ColumnElement[bool]) -> list[Assignment]:
    rows = connection.execute(_ASSIGNMENTS.where(*conditions)).mappings()
    return [Assignment(**{**row, "settings": Settings(**row["settings"])}) for row in rows]


def get(connection: Connection, assignment: str) -> Assignment:
    if not (found := find(connection, assignments.c.id == assignment)):
        raise RefusedError("not_found", f"There is no assignment called {assignment[:60]!r}.")
    return found[0]


def lock(connection: Connection, assignment: str) -> None:
    """No other node changes it before this transaction ends."""
    connection.execute(select(assignments.c.id).filter_by(id=assignment).with_for_update(key_share=True))


def get_locked(connection: Connection, assignment: str) -> Assignment:
    lock(connection, assignment)
    return get(connection, assignment)


def named(connection: Connection, typed: str) -> Assignment:
    """By its id or its name."""
    found = find(connection, _is_called(typed))
    return min(found, key=lambda each: each.id != typed) if found else get(connection, typed)


def unfinished(connection: Connection) -> list[Assignment]:
    """Those that are not graded, or whose marks came before the end of an extension."""
    frozen_at = select(func.max(gradings.c.frozen_at)).where(gradings.c.assignment_id == assignments.c.id)
    extended = exists().where(
        participants.c.assignment_id == assignments.c.id,
        participants.c.deadline > frozen_at.correlate(assignments).scalar_subquery(),
    )
    return find(connection, or_(assignments.c.status != "graded", extended))


def change(connection: Connection, assignment: str, /, **values: Any) -> None:
    connection.execute(update(assignments).filter_by(id=assignment).values(values))


def delete_some(connection: Connection, assignment: str) -> bool:
    """A few of its rows, or at last itself, so that no commit is long. False once it has gone."""
    for table, most in ((gradings, 1), (schema.jobs, 100), (schema.versions, 20)):
        some = select(table.c.id).filter_by(assignment_id=assignment).limit(most)
        if ids := connection.scalars(some).all():
            delete_cascading(connection, table, table.c.id.in_(ids))
            return True
    delete_cascading(connection, assignments, assignments.c.id == assignment)
    return False


def _is_called(typed: str) -> ColumnElement[bool]:
    return or_(assignments.c.id == hyphenated(typed), assignments.c.name_key == name_key(typed))
