"""Routes that close and grade an assignment, release its marks, and give its gradebook and feedback."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse
from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.feedback.pages import feedback_page
from crosstable.grading.marks import StudentMark
from crosstable.server.api.access import COSTLY, Director, Member, Text, TheHall, TheStudent
from crosstable.server.api.assignments import Overview, TheAssignment, overview
from crosstable.server.api.auditing import ActingDirector, AuditNote
from crosstable.server.api.class_list import TAKES_A_FILE
from crosstable.server.api.downloads import XLSX, GradebookCopy, download, gives
from crosstable.server.assignments import gradebook
from crosstable.server.assignments.gradebook import Gradebook
from crosstable.server.limits.background import in_background
from crosstable.server.pages.rendering import self_contained
from crosstable.sheets.writing import to_csv, to_xlsx
from crosstable.store import assignments, gradings

router = APIRouter(prefix="/api/assignments/{assignment}", tags=["marks"])


@router.post("/close")
async def close_assignment(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> Overview:
    """Makes the deadline now. Extensions still hold."""
    now = hall.assignments.now()

    def close(connection: Connection) -> None:
        settings = assignments.get_locked(connection, assignment.id).settings
        if settings.closes_at is None or now < settings.closes_at:
            closed = settings.model_copy(update={"deadline": settings.local_time(int(now))})
            assignments.change(connection, assignment.id, settings=closed.model_dump(mode="json"))
        gradings.follow_deadline(connection, assignment.id, now)

    await hall.services.database.write(close)
    hall.assignments.wake()
    return await overview(hall, assignment.id)


@router.post("/regrade")
async def grade_again(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> Overview:
    """Plays only the games that a correction has changed."""

    def begin(connection: Connection) -> None:
        if (found := assignments.get_locked(connection, assignment.id)).status == "open":
            raise RefusedError("wrong_status", f"{found.name} is still open; close it to grade it.")
        gradings.begin(connection, found)

    await hall.services.database.write(begin)
    hall.assignments.wake()
    return await overview(hall, assignment.id)


@router.post("/release")
async def release_marks(
    _: ActingDirector,
    assignment: TheAssignment,
    hall: TheHall,
    note: AuditNote,
    grading: Annotated[int | None, Query(description="That of the gradebook which you have read.")] = None,
) -> Overview:
    released = await hall.services.database.write(
        gradings.release, assignment.id, grading, hall.assignments.now()
    )
    note.details = {"grading": released}
    return await overview(hall, assignment.id)


@router.post("/withdraw")
async def withdraw_marks(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> Overview:
    await hall.services.database.write(assignments.change, assignment.id, released=False)
    return await overview(hall, assignment.id)


@router.get("/grades")
async def grades(_: Director, assignment: TheAssignment, hall: TheHall) -> Gradebook:
    return await hall.services.database.read(gradebook.gradebook, assignment)


@router.get("/grades.csv", **gives("text/csv"))
async def grades_as_csv(_: Director, assignment: TheAssignment, hall: TheHall) -> Response:
    book = await hall.services.database.read(gradebook.gradebook, assignment)
    content = await asyncio.to_thread(lambda: to_csv(book.rows()))
    return download(content, "text/csv", f"{assignment.id}-grades.csv")


@router.get("/grades.xlsx", **gives(XLSX))
async def grades_as_xlsx(_: Director, assignment: TheAssignment, hall: TheHall) -> Response:
    book = await hall.services.database.read(gradebook.gradebook, assignment)
    content = await asyncio.to_thread(lambda: to_xlsx(book.rows()))
    return download(content, XLSX, f"{assignment.id}-grades.xlsx")


@router.post("/gradebook", openapi_extra=TAKES_A_FILE)
async def fill_gradebook_with_marks(
    _: Director,
    assignment: TheAssignment,
    request: Request,
    hall: TheHall,
    filename: Text = "The file",
    column: Text | None = None,
) -> GradebookCopy:
    """Writes the marks into a copy of a course system's gradebook export. Nothing is stored."""
    export = await request.body()
    book = await hall.services.database.read(gradebook.gradebook, assignment)
    copy = await asyncio.to_thread(book.written_into, export, filename, column)
    return GradebookCopy.of(copy)


@router.get("/mark")
async def own_mark(account: Member, assignment: TheAssignment, hall: TheHall) -> StudentMark:
    return await hall.services.database.read(gradebook.released_mark, assignment, account)


@router.get("/feedback", response_class=HTMLResponse, dependencies=COSTLY)
async def feedback(
    student: TheStudent, assignment: TheAssignment, hall: TheHall, name: Text | None = None
) -> HTMLResponse:
    """Your own, once it is released. A director gives a student's `name`, and sees the latest."""
    found = await hall.services.database.read(gradebook.feedback_for, assignment, student, latest=bool(name))
    return await asyncio.to_thread(self_contained, partial(feedback_page, found))


@router.get("/feedback.zip", **gives("application/zip"))
async def feedback_as_zip(_: Director, assignment: TheAssignment, hall: TheHall) -> Response:
    everyone = await hall.services.database.read(gradebook.everyones_feedback, assignment)
    content = await in_background(gradebook.feedback_zip, everyone)
    return download(content, "application/zip", f"{assignment.id}-feedback.zip")
