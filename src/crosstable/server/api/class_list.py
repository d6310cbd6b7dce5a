"""Routes that take a class list, sent as the body of the request, and give login slips."""

import asyncio
from collections import Counter
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from crosstable.class_lists.reading import ClassList, read_class_list
from crosstable.errors import RefusedError
from crosstable.server.api.access import Body, Director, Text, TheHall, TournamentId
from crosstable.server.api.auditing import ActingDirector, AuditNote
from crosstable.server.hall import Hall
from crosstable.server.pages.rendering import standalone
from crosstable.server.people import enrolment
from crosstable.server.people.enrolment import ImportPlan
from crosstable.server.people.lookup import identify
from crosstable.store import assignments, classes, participants, tournaments
from crosstable.text import counted

NO_STUDENTS = "There are no students yet; import a class list first."
TAKES_A_FILE = {
    "requestBody": {
        "description": "The CSV or xlsx file itself.",
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}

router = APIRouter(prefix="/api", tags=["class lists"])


class Upload(Body):
    filename: Text = "The file"
    tournament: Text | None = None
    assignment: Text | None = None
    kind: Literal["person", "bot"] = "person"
    id_column: Text | None = None
    name_column: list[Text] = Field([], max_length=2)
    sheet: Text | None = None
    rename: bool = False


class ClassEntry(Body):
    kind: Literal["person", "bot"] = "person"


class ClassEntered(BaseModel):
    students: int = Field(description="How many students the hall has.")
    entered: int = Field(description="How many of them have now been entered.")


@router.post("/class-list/preview", openapi_extra=TAKES_A_FILE)
async def preview_class_list(
    upload: Annotated[Upload, Query()], request: Request, hall: TheHall, _: Director
) -> dict[str, Any]:
    read, _tournament, plan = await _plan(hall, upload, await request.body())
    return _report(read, plan)


@router.post("/class-list", openapi_extra=TAKES_A_FILE)
async def import_class_list(
    upload: Annotated[Upload, Query()], request: Request, hall: TheHall, _: ActingDirector
) -> dict[str, Any]:
    database = hall.services.database
    read, tournament, _preview = await _plan(hall, upload, await request.body())
    plan = await enrolment.import_rows(database, read.rows, upload.rename)
    rows = {each.name: each.row for each in plan.placements}
    students = [each for each in await database.read(classes.students) if each.name in rows]
    if tournament:
        await enrolment.enter_class(hall, tournament, students, upload.kind)
    if upload.assignment:
        assignment = await database.read(assignments.named, upload.assignment)
        described = {each: rows[each.name].identity for each in students}
        await enrolment.add_to_assignment(database, assignment.id, described)
    return _report(read, plan)


@router.post("/tournaments/{tournament}/class")
async def enter_class(
    tournament: TournamentId, form: ClassEntry, hall: TheHall, _: ActingDirector
) -> ClassEntered:
    """Enters every student of the hall, but those whom this tournament's class already has."""
    await hall.open_tournament(tournament)
    if not (students := await hall.services.database.read(classes.students)):
        raise RefusedError("not_found", NO_STUDENTS)
    entered = await enrolment.enter_class(hall, tournament, students, form.kind)
    return ClassEntered(students=len(students), entered=entered)


@router.post("/slips", response_class=HTMLResponse)
async def print_slips(
    hall: TheHall,
    _: ActingDirector,
    note: AuditNote,
    tournament: Text | None = None,
    assignment: Text | None = None,
    name: Text | None = None,
    exact: bool = False,
) -> HTMLResponse:
    """A page to print: for one account, for a tournament's or an assignment's class, or else for all."""
    database = hall.services.database
    tournament = tournament and await hall.open_tournament(tournament)
    assignment = assignment and (await database.read(assignments.named, assignment)).id
    roster = await database.read(participants.roster, assignment) if assignment else []
    if name:
        students = [await database.read(identify, name, exact)]
        note.subject = students[0].name
    elif not (students := [each.account for each in roster if each.in_class]):
        students = await database.read(classes.students, tournament) or await database.read(classes.students)
    if not students:
        raise RefusedError("not_found", NO_STUDENTS)
    context = {
        "slips": await enrolment.issue_slips(database, students),
        "namesakes": Counter(each.real_name for each in students),
        "tournament": tournament,
        "assignment": assignment,
    }
    return await asyncio.to_thread(
        standalone, "slips.html", **context, url=hall.url, announced=hall.announced
    )


async def _plan(hall: Hall, upload: Upload, data: bytes) -> tuple[ClassList, str | None, ImportPlan]:
    """Refuses now whatever would stop the import half way."""
    database = hall.services.database
    columns: dict[str, Any] = {"id_column": upload.id_column, "name_columns": upload.name_column}
    read = await asyncio.to_thread(read_class_list, data, upload.filename, sheet=upload.sheet, **columns)
    plan = await database.read(enrolment.plan, read.rows, upload.rename)
    if upload.assignment:
        await database.read(assignments.named, upload.assignment)
    if not upload.tournament:
        return read, None, plan
    tournament = await database.read(tournaments.get, await hall.open_tournament(upload.tournament))
    entered = {
        each.name: each.kind
        for each in await database.read(tournaments.entrants, tournament.id)
        if not each.house_bot
    }
    listed = {each.name for each in plan.placements}
    total, limit = len(listed | entered.keys()), tournament.settings.max_players
    if total > limit:
        message = (
            f"That would make {total} players, but {tournament.name} takes {limit}; raise its limit first."
        )
        raise RefusedError("tournament_full", message)
    if unchanged := sum(entered.get(name, upload.kind) != upload.kind for name in listed):
        how = "in person" if upload.kind == "bot" else "by bot"
        caution = (
            f"Already entered to play {how}, and staying so: {counted(unchanged, 'student')}. "
            "Each can change that on the tournament's page, and a bot that connects takes over its entry."
        )
        read = replace(read, note=f"{read.note} {caution}".strip())
    members = {each.name for each in await database.read(classes.students, tournament.id)}
    if gone := len((listed & members) - entered.keys()):
        caution = f"Exited or kicked, and staying out: {counted(gone, 'student')}. Each can enter again."
        read = replace(read, note=f"{read.note} {caution}".strip())
    return read, tournament.id, plan


def _report(read: ClassList, plan: ImportPlan) -> dict[str, Any]:
    return {
        "students": [
            {"line": each.row.line, "student_id": each.student.student_id, "real_name": each.row.real_name}
            | {"name": each.name, "new": each.account is None}
            for each in plan.placements
        ],
        "problems": [problem._asdict() for problem in sorted([*read.problems, *plan.problems])],
        "warnings": [warning._asdict() for warning in plan.warnings],
        "columns": read.columns,
        "headings": read.headings,
        "note": read.note,
    }
