"""Queries on those who take part in an assignment: its class, and whoever has handed in."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, insert, or_, select, update

from crosstable.assignments.model import Assignment
from crosstable.class_lists.identity import Identity
from crosstable.store import accounts, classes, schema
from crosstable.store.accounts import NOT_ERASED, Account
from crosstable.store.schema import participants, versions

_IDENTITY = TypeAdapter(Identity)


class Participant(NamedTuple):
    """An account's part in one assignment.

    `deadline` is an extension. `identity` has all that the class list said of them.
    They are `in_doubt` if a course system's download had a submission that may be theirs.
    """

    account: Account
    in_class: bool = False
    active_version_id: int | None = None
    deadline: float | None = None
    in_doubt: bool | None = None
    identity: Identity | None = None


def roster(connection: Connection, assignment: str) -> list[Participant]:
    """The class, and anyone else who has handed in or has an extension."""
    column, authors = participants.c, select(versions.c.account_id).filter_by(assignment_id=assignment)
    counts = or_(
        column.in_class, column.in_doubt, column.deadline.is_not(None), column.account_id.in_(authors)
    )
    query = select(participants).filter_by(assignment_id=assignment).where(counts)
    rows = {row.account_id: row for row in connection.execute(query)}
    listed = schema.accounts.c.id.in_(query.with_only_columns(column.account_id))
    return [
        _participant(each, rows[each.id]) for each in accounts.find(connection, listed) if each.id in rows
    ]


def expected(connection: Connection, assignment: Assignment) -> list[Participant]:
    """The roster. With no class, the hall's students stand in for one."""
    found = {each.account.id: each for each in roster(connection, assignment.id)}
    if not (assignment.settings.class_only or any(each.in_class for each in found.values())):
        found = {each.id: Participant(each) for each in classes.students(connection)} | found
    return list(found.values())


def get(connection: Connection, assignment: str, account: Account) -> Participant:
    own = select(participants).filter_by(assignment_id=assignment, account_id=account.id)
    row = connection.execute(own).first()
    return _participant(account, row) if row else Participant(account)


def change(connection: Connection, assignment: str, account: int, **values: Any) -> None:
    own = {"assignment_id": assignment, "account_id": account}
    if not connection.execute(update(participants).filter_by(**own).values(values)).rowcount:
        connection.execute(insert(participants).values({**own, "in_class": False, **values}))


def add_to_class(connection: Connection, assignment: str, members: Mapping[int, Identity | None]) -> None:
    """By their accounts' ids."""
    ids = schema.accounts.c.id
    for account in connection.scalars(select(ids).where(ids.in_(members), NOT_ERASED)).all():
        described = {"identity": asdict(identity)} if (identity := members[account]) else {}
        change(connection, assignment, account, in_class=True, **described)


def _participant(account: Account, row: Any) -> Participant:
    identity = row.identity and _IDENTITY.validate_python(row.identity)
    return Participant(account, row.in_class, row.active_version_id, row.deadline, row.in_doubt, identity)
