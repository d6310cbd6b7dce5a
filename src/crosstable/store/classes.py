"""Queries on students: the accounts that class lists made, and the tournaments that list them."""

from collections.abc import Sequence

from sqlalchemy import Connection, insert, select

from crosstable.store import users
from crosstable.store.schema import class_lists
from crosstable.store.schema import users as accounts
from crosstable.store.users import User


def students(connection: Connection, tournament: str | None = None) -> list[User]:
    """A tournament's class, or every student in the hall."""
    listed = select(class_lists.c.user_id).filter_by(tournament_id=tournament)
    return users.find(
        connection, accounts.c.id.in_(listed) if tournament else accounts.c.real_name.is_not(None)
    )


def add_to_class(connection: Connection, tournament: str, members: Sequence[User]) -> None:
    listed = {student.id for student in students(connection, tournament)}
    if rows := [{"user_id": each.id} for each in members if each.id not in listed]:
        connection.execute(insert(class_lists).values(tournament_id=tournament), rows)
