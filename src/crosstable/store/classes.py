"""Queries on students: the accounts that class lists made, and the tournaments that list them."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select

from crosstable.errors import RefusedError
from crosstable.protocol.names import name_key
from crosstable.store import accounts, schema
from crosstable.store.accounts import Account
from crosstable.store.schema import class_lists
from crosstable.text import listed


def students(connection: Connection, tournament: str | None = None) -> list[Account]:
    """A tournament's class, or every student in the hall."""
    members = select(class_lists.c.account_id).filter_by(tournament_id=tournament)
    column = schema.accounts.c
    return accounts.find(connection, column.id.in_(members) if tournament else column.real_name.is_not(None))


def identify(connection: Connection, typed: str) -> Account:
    """For directors only: the account of that name, or else the one student with that real name or ID."""
    found = [] if accounts.named(connection, typed) else students(connection)
    found = [
        each
        for each in found
        if name_key(typed) in map(name_key, filter(None, (each.real_name, each.student_id)))
    ]
    if len(found) > 1:
        names = listed(each.name for each in found)
        message = f"{typed} could mean {len(found)} students, who play as {names}; give one of those names."
        raise RefusedError("ambiguous_student", message)
    return found[0] if found else accounts.get(connection, typed)


def add_to_class(connection: Connection, tournament: str, members: Sequence[Account]) -> None:
    known = {student.id for student in students(connection, tournament)}
    if rows := [{"account_id": each.id} for each in members if each.id not in known]:
        connection.execute(insert(class_lists).values(tournament_id=tournament), rows)
