"""Directors' routes for an assignment's students: the class, what each has handed in, and extensions."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from sqlalchemy import Connection

from crosstable.assignments.settings import TypedTime
from crosstable.errors import RefusedError, refusing
from crosstable.server.api.access import Body, Director, Person, Text, TheHall
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.api.auditing import ActingDirector, AuditNote, audit_student
from crosstable.server.api.class_list import NO_STUDENTS, TAKES_A_FILE, ClassEntered
from crosstable.server.assignments import downloads, hand_ins
from crosstable.server.people import enrolment
from crosstable.server.people.lookup import identify
from crosstable.store import classes, participants, versions
from crosstable.store.accounts import Account
from crosstable.store.participants import Participant

router = APIRouter(prefix="/api/assignments/{assignment}", tags=["assignments"])


class Extension(Person):
    deadline: TypedTime | None


class Membership(Person):
    in_class: bool


class Download(Body):
    filename: Text = "download.zip"
    entry: Text | None = None


def _line(student: Participant, latest: dict[str, Any] | None, active: int | None) -> dict[str, Any]:
    """`state` is that of their latest version, which is not always the `active` one."""
    account, state = student.account, "in doubt" if student.in_doubt else "nothing"
    return (
        {"name": account.name, "real_name": account.real_name, "student_id": account.student_id}
        | {"in_class": student.in_class, "extension": student.deadline}
        | {"state": latest["status"] if latest else state, "latest": latest, "active": active}
    )


@router.get("/students")
async def list_students(_: Director, assignment: TheAssignment, hall: TheHall) -> list[dict[str, Any]]:
    """The class, and anyone else who takes part. With no class, the hall's students stand in for it."""

    def read(connection: Connection) -> list[dict[str, Any]]:
        roster = {each.account.id: each for each in participants.expected(connection, assignment)}
        last = versions.latest(connection, assignment.id)
        latest = {a.account_id: b for a, b in zip(last, hand_ins.describe(connection, last), strict=True)}
        active = {each.account_id: each.number for each in versions.active(connection, assignment.id)}
        lines = [_line(each, latest.get(account), active.get(account)) for account, each in roster.items()]
        return sorted(lines, key=lambda each: (each["real_name"] or each["name"]).casefold())

    return await hall.services.database.read(read)


@router.post("/class")
async def add_class(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> ClassEntered:
    """Puts every student of the hall in its class."""
    database = hall.services.database
    if not (students := await database.read(classes.students)):
        raise RefusedError("not_found", NO_STUDENTS)
    members = {
        each.account for each in await database.read(participants.roster, assignment.id) if each.in_class
    }
    joining = [each for each in students if each not in members]
    await enrolment.add_to_assignment(database, assignment.id, dict.fromkeys(joining))
    return ClassEntered(students=len(students), entered=len(joining))


@router.patch("/class", status_code=204)
async def change_class(account: Director, assignment: TheAssignment, form: Membership, hall: TheHall) -> None:
    """Adds one account to the class, or takes it out. What it has handed in stays."""
    student = await hall.services.database.read(identify, form.name, form.exact)
    await _change(hall, assignment.id, account, "change class", student, in_class=form.in_class)


@router.post("/extensions")
async def extend(
    account: Director, assignment: TheAssignment, form: Extension, hall: TheHall
) -> dict[str, Any]:
    """A `deadline` of null takes the extension back."""
    settings, student = (
        assignment.settings,
        await hall.services.database.read(identify, form.name, form.exact),
    )
    with refusing("bad_settings"):
        until = None if form.deadline is None else settings.instant(form.deadline)
    if until is not None:
        if (usual := settings.closes_at) is None:
            raise RefusedError("bad_settings", f"{assignment.name} has no deadline to extend.")
        if until <= usual:
            message = f"An extension must end after the deadline, which is {settings.in_words(usual)}."
            raise RefusedError("bad_settings", message)
    await _change(hall, assignment.id, account, "extend deadline", student, deadline=until)
    return {"name": student.name, "closes_at": assignment.closes_at(until)}


@router.post("/submissions", openapi_extra=TAKES_A_FILE)
async def hand_in_for_class(
    _: ActingDirector,
    assignment: TheAssignment,
    upload: Annotated[Download, Query()],
    request: Request,
    hall: TheHall,
    note: AuditNote,
) -> dict[str, Any]:
    """It takes a commit for each student. After a failure, sending it again adds those who are missing."""
    database, content = hall.services.database, await request.body()
    if not (students := await database.read(downloads.candidates, assignment.id)):
        raise RefusedError("not_found", NO_STUDENTS)
    reading = (content, upload.filename, upload.entry, assignment, students)
    with refusing("bad_files"):
        matches, unmatched = await asyncio.to_thread(downloads.read_download, *reading)
    now = hall.assignments.now()
    lines = [await database.write(downloads.store, assignment.id, each, now) for each in matches]
    hall.assignments.wake()
    note.details = {"matched": sum(bool(each.hand_in) for each in matches), "unmatched": len(unmatched)}
    return {"students": lines, "unmatched": unmatched}


async def _change(
    hall: TheHall, assignment: str, director: Account, action: str, student: Account, **values: Any
) -> None:
    def change(connection: Connection) -> None:
        participants.change(connection, assignment, student.id, **values)
        audit_student(connection, director, action, student, assignment, **values)

    await hall.services.database.write(change)
    hall.assignments.wake()
