"""Writes what a director does through the API to the audit log."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request
from sqlalchemy import Connection

from crosstable.server.api.access import Director, TheHall
from crosstable.store import hall as hall_store
from crosstable.store.accounts import Account


@dataclass
class Note:
    """What a route adds to its line in the log. A `subject` replaces the name that the director typed."""

    subject: str | None = None
    details: dict[str, Any] = field(default_factory=dict)


async def _note() -> Note:
    return Note()


AuditNote = Annotated[Note, Depends(_note)]


async def _audited(
    request: Request, account: Director, hall: TheHall, note: AuditNote
) -> AsyncIterator[Account]:
    """Logs the request under its route's name, once it has succeeded and before it is answered."""
    details: dict[str, Any] = dict(request.query_params)
    yield account
    route = request.scope["route"]
    if route.body_field:  # A class list is no JSON, whatever its sender calls it.
        details |= await request.json()
    details.pop("exact", None)
    typed = next(iter(request.path_params.values()), None) or details.pop("name", "")
    action, subject = route.name.replace("_", " "), str(typed) if note.subject is None else note.subject
    await hall.services.database.write(
        hall_store.audit, account.name, action, subject, details | note.details
    )


ActingDirector = Annotated[Account, Depends(_audited, scope="function")]


def audit_student(
    connection: Connection,
    director: Account,
    action: str,
    student: Account | None,
    assignment: str,
    **details: Any,
) -> None:
    """The student is the line's subject, where erasure looks for names. A reference bot has none."""
    subject = student.name if student else ""
    hall_store.audit(connection, director.name, action, subject, {"assignment": assignment, **details})
