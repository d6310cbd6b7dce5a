"""Queries on students: the accounts that class lists made, and the tournaments that list them."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, or_, select, update

from crosstable.protocol.names import likeness
from crosstable.store import accounts, schema
from crosstable.store.accounts import NOT_ERASED, Account
from crosstable.store.schema import class_lists

_COLUMN = schema.accounts.c


class Student(NamedTuple):
    name: str
    real_name: str
    student_id: str | None


def students(connection: Connection, tournament: str | None = None) -> list[Account]:
    """A tournament's class, or every student in the hall."""
    members = select(class_lists.c.account_id).filter_by(tournament_id=tournament)
    return accounts.find(
        connection, _COLUMN.id.in_(members) if tournament else _COLUMN.real_name.is_not(None)
    )


def add_students(connection: Connection, new: Sequence[Student]) -> bool:
    """Adds none, and says so, if one of the names or IDs is taken."""
    alike = {"role": "player", "created_at": time.time()}
    rows = [{**each._asdict(), "likeness": likeness(each.name), **alike} for each in new]
    taken = or_(
        _COLUMN.likeness.in_([row["likeness"] for row in rows]),
        _COLUMN.student_id.in_([each.student_id for each in new if each.student_id]),
    )
    if accounts.find(connection, taken):
        return False
    connection.execute(insert(schema.accounts), rows)
    return True


def change_students(connection: Connection, changes: Sequence[tuple[Account, Student]]) -> None:
    """Their real names and IDs."""
    rows = [
        {"account": account.id, "real_name": now.real_name, "student_id": now.student_id}
        for account, now in changes
    ]
    connection.execute(update(schema.accounts).where(_COLUMN.id == bindparam("account"), NOT_ERASED), rows)


def add_to_class(connection: Connection, tournament: str, members: Sequence[Account]) -> None:
    known = set(connection.scalars(select(class_lists.c.account_id).filter_by(tournament_id=tournament)))
    if rows := [
        {"tournament_id": tournament, "account_id": each.id} for each in members if each.id not in known
    ]:
        connection.execute(insert(class_lists), rows)
