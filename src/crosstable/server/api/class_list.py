"""Routes that take a class list, sent as the body of the request, and give login slips."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from crosstable.errors import RefusedError
from crosstable.server.api.access import ActingDirector, Body, Director, Text, TheHall
from crosstable.server.hall import Hall
from crosstable.server.hosting.commands import Enrol
from crosstable.server.pages.rendering import standalone
from crosstable.server.people import enrolment
from crosstable.server.people.enrolment import Plan
from crosstable.store import accounts, classes, tournaments
from crosstable.text import counted
from crosstable.tournaments.class_list import ClassList, read_class_list
from crosstable.tournaments.events import Entrant

router = APIRouter(prefix="/api", tags=["class lists"])


class Upload(Body):
    filename: Text = "The file"
    tournament: Text | None = None
    kind: Literal["person", "bot"] = "person"
    id_column: Text | None = None
    name_column: list[Text] = Field([], max_length=2)
    sheet: Text | None = None
    rename: bool = False


@router.post("/class-list/preview")
async def preview_class_list(
    upload: Annotated[Upload, Query()], request: Request, hall: TheHall, _: Director
) -> dict[str, Any]:
    read, _tournament, plan = await _plan(hall, upload, await request.body())
    return _report(read, plan)


@router.post("/class-list")
async def import_class_list(
    upload: Annotated[Upload, Query()], request: Request, hall: TheHall, _: ActingDirector
) -> dict[str, Any]:
    database = hall.services.database
    read, tournament, _preview = await _plan(hall, upload, await request.body())
    plan = await database.write(enrolment.carry_out, read.rows, upload.rename, tournament)
    if tournament:
        names = {each.name for each in plan.placements}
        students = [s for s in await database.read(classes.students, tournament) if s.name in names]
        entrants = [Entrant(each.identity, each.name, upload.kind) for each in students if not each.is_kicked]
        await hall.ask_host(tournament, Enrol(entrants, keep=True))
    return _report(read, plan)


@router.post("/slips")
async def print_slips(
    hall: TheHall, _: ActingDirector, tournament: Text | None = None, name: Text | None = None
) -> Response:
    """A page to print, for one account, a tournament's class or every student."""
    database = hall.services.database
    tournament = tournament and await hall.open_tournament(tournament)
    students = (
        [await database.read(accounts.get, name)]
        if name
        else await database.read(classes.students, tournament)
    )
    if not students:
        raise RefusedError("not_found", "There are no students yet; import a class list first.")
    slips = await database.write(enrolment.issue_slips, students)
    context = {"slips": slips, "tournament": tournament, "url": hall.url, "announced": hall.announced}
    return await asyncio.to_thread(standalone, "slips.html", **context)


async def _plan(hall: Hall, upload: Upload, data: bytes) -> tuple[ClassList, str | None, Plan]:
    """Refuses now whatever would stop the import half way."""
    database = hall.services.database
    columns: dict[str, Any] = {"id_column": upload.id_column, "name_columns": upload.name_column}
    read = await asyncio.to_thread(read_class_list, data, upload.filename, sheet=upload.sheet, **columns)
    plan = await database.read(enrolment.plan, read.rows, upload.rename)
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
    return read, tournament.id, plan


def _report(read: ClassList, plan: Plan) -> dict[str, Any]:
    return {
        "students": [
            {"line": each.row.line, "student_id": each.student_id, "real_name": each.row.real_name}
            | {"name": each.name, "new": each.account is None}
            for each in plan.placements
        ],
        "problems": [problem._asdict() for problem in sorted([*read.problems, *plan.problems])],
        "warnings": [warning._asdict() for warning in plan.warnings],
        "columns": read.columns,
        "headings": read.headings,
        "note": read.note,
    }
