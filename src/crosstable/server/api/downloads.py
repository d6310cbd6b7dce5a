"""Routes that give files: results, records and the backup."""

import asyncio
import base64
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Self

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from crosstable.course_systems.gradebooks import MarkedGradebook
from crosstable.server.api.access import COSTLY, Asker, Director, Text, TheHall, TournamentId
from crosstable.server.api.auditing import ActingDirector
from crosstable.server.api.class_list import TAKES_A_FILE
from crosstable.server.hall import Hall
from crosstable.server.hosting.results import StoredRun, gradebook_students, stored_run
from crosstable.server.operations.backup import back_up
from crosstable.server.tables.archive import stored_match, stored_record
from crosstable.server.tables.replays import require_finished
from crosstable.sheets.writing import to_csv, to_xlsx
from crosstable.tournaments.gradebook import write_points

router = APIRouter(prefix="/api", tags=["downloads"])
RunNumber = Annotated[int | None, Query(ge=1, description="The latest that has begun, unless given.")]
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class GradebookCopy(BaseModel):
    filename: str
    content: str = Field(description="The file to import, in Base64.")
    notes: list[str] = Field(
        description="Who has no mark, which marks have no student, and how to import it."
    )

    @classmethod
    def of(cls, copy: MarkedGradebook) -> Self:
        return cls(filename=copy.filename, content=base64.b64encode(copy.data).decode(), notes=copy.notes)


def gives(media_type: str) -> dict[str, Any]:
    """The options of a route that answers with a file, which tell OpenAPI its type."""
    schema = {"type": "object" if media_type == "application/json" else "string"}
    answer = {"description": "A file to save.", "content": {media_type: {"schema": schema}}}
    return {"response_class": Response, "responses": {200: answer}}


def download(content: str | bytes, media_type: str, filename: str) -> Response:
    """`filename` is made of ids, never of what users typed."""
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="{filename}"'}, media_type)


def _results(stored: StoredRun, content: str | bytes, media_type: str, suffix: str) -> Response:
    return download(content, media_type, f"{stored.tournament.id}-{stored.number}.{suffix}")


async def _gradebook(
    hall: Hall,
    tournament: str,
    run: int | None,
    write: Callable[[Any], str | bytes],
    media_type: str,
    suffix: str,
) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    students = await hall.services.database.read(gradebook_students, stored)
    return _results(
        stored, await asyncio.to_thread(lambda: write(stored.gradebook(students))), media_type, suffix
    )


@router.get("/tournaments/{tournament}/results.json", dependencies=COSTLY, **gives("application/json"))
async def results_as_json(tournament: TournamentId, hall: TheHall, run: RunNumber = None) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    return _results(stored, await asyncio.to_thread(stored.to_json), "application/json", "json")


@router.get("/tournaments/{tournament}/results.trf", dependencies=COSTLY, **gives("text/plain"))
async def results_as_trf(tournament: TournamentId, hall: TheHall, run: RunNumber = None) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    return _results(stored, await asyncio.to_thread(stored.to_trf), "text/plain", "trf")


@router.get("/tournaments/{tournament}/results.csv", **gives("text/csv"))
async def results_as_csv(
    tournament: TournamentId, hall: TheHall, _: Director, run: RunNumber = None
) -> Response:
    return await _gradebook(hall, tournament, run, to_csv, "text/csv", "csv")


@router.get("/tournaments/{tournament}/results.xlsx", **gives(XLSX))
async def results_as_xlsx(
    tournament: TournamentId, hall: TheHall, _: Director, run: RunNumber = None
) -> Response:
    return await _gradebook(hall, tournament, run, to_xlsx, XLSX, "xlsx")


@router.post("/tournaments/{tournament}/gradebook", openapi_extra=TAKES_A_FILE)
async def fill_gradebook(
    tournament: TournamentId,
    request: Request,
    hall: TheHall,
    _: Director,
    run: RunNumber = None,
    filename: Text = "The file",
    column: Text | None = None,
    out_of: Annotated[float | None, Query(ge=0.01, le=10**6, description="Points for full marks.")] = None,
) -> GradebookCopy:
    """Writes a run's points into a copy of a course system's gradebook export. Nothing is stored."""
    export = await request.body()
    stored = await hall.services.database.read(stored_run, tournament, run)
    students = await hall.services.database.read(gradebook_students, stored)
    copy = await asyncio.to_thread(
        lambda: write_points(stored.gradebook(students), export, filename, column, out_of)
    )
    if stored.run.status != "finished":
        copy = replace(
            copy, notes=[f"This run is {stored.run.status}, so its points are not final.", *copy.notes]
        )
    return GradebookCopy.of(copy)


@router.get("/matches/{match}/record.json", dependencies=COSTLY, **gives("application/json"))
async def record(match: Text, hall: TheHall) -> Response:
    finished = require_finished(await stored_record(hall.services, match))
    return download(await asyncio.to_thread(finished.to_json), "application/json", f"{match}.json")


@router.get("/matches/{match}/review")
async def review(match: Text, hall: TheHall, asker: Asker) -> dict[str, Any] | None:
    async with hall.cost_limiter.turn(asker):
        finished = require_finished(await stored_match(hall.services, match))
    return await hall.analyst.review(finished, asker)


@router.post("/backup", **gives("application/zip"))
async def download_backup(hall: TheHall, _: ActingDirector) -> Response:
    folder = tempfile.TemporaryDirectory(prefix="crosstable-backup-")  # It also goes if this fails.
    archive = Path(folder.name) / "crosstable-backup.zip"
    await asyncio.to_thread(back_up, hall.data, hall.services.variations.folder.path, archive)
    tidy_up = BackgroundTask(folder.cleanup)
    return FileResponse(archive, media_type="application/zip", filename=archive.name, background=tidy_up)
