"""Routes that give files: results, records and the backup."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse
from starlette.background import BackgroundTask

from crosstable.referee.record import Record
from crosstable.server.api.access import COSTLY, ActingDirector, Asker, Director, Text, TheHall, TournamentId
from crosstable.server.hall import Hall
from crosstable.server.hosting.results import StoredRun, gradebook_students, stored_run
from crosstable.server.operations.backup import back_up
from crosstable.server.tables.archive import stored_match
from crosstable.server.tables.replays import require_finished
from crosstable.tournaments.sheet_writing import to_csv, to_xlsx

router = APIRouter(prefix="/api", tags=["downloads"])
RunNumber = Annotated[int | None, Query(ge=1, description="The latest that has begun, unless given.")]
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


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


@router.get("/tournaments/{tournament}/results.json", dependencies=COSTLY)
async def results_as_json(tournament: TournamentId, hall: TheHall, run: RunNumber = None) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    return _results(stored, await asyncio.to_thread(stored.to_json), "application/json", "json")


@router.get("/tournaments/{tournament}/results.trf", dependencies=COSTLY)
async def results_as_trf(tournament: TournamentId, hall: TheHall, run: RunNumber = None) -> Response:
    stored = await hall.services.database.read(stored_run, tournament, run)
    return _results(stored, await asyncio.to_thread(stored.to_trf), "text/plain", "trf")


@router.get("/tournaments/{tournament}/results.csv")
async def results_as_csv(
    tournament: TournamentId, hall: TheHall, _: Director, run: RunNumber = None
) -> Response:
    return await _gradebook(hall, tournament, run, to_csv, "text/csv", "csv")


@router.get("/tournaments/{tournament}/results.xlsx")
async def results_as_xlsx(
    tournament: TournamentId, hall: TheHall, _: Director, run: RunNumber = None
) -> Response:
    return await _gradebook(hall, tournament, run, to_xlsx, _XLSX, "xlsx")


@router.get("/matches/{match}/record.json", dependencies=COSTLY)
async def record(match: Text, hall: TheHall) -> Response:
    finished = require_finished(await stored_match(hall.services, match))
    return download(
        await asyncio.to_thread(Record(finished.log).to_json), "application/json", f"{match}.json"
    )


@router.get("/matches/{match}/review")
async def review(match: Text, hall: TheHall, asker: Asker) -> dict[str, Any] | None:
    async with hall.rations.turn(asker):
        finished = require_finished(await stored_match(hall.services, match))
    return await hall.analyst.review(match, finished, asker)


@router.post("/backup")
async def download_backup(hall: TheHall, _: ActingDirector) -> Response:
    folder = tempfile.TemporaryDirectory(prefix="crosstable-backup-")  # It also goes if this fails.
    archive = Path(folder.name) / "crosstable-backup.zip"
    await asyncio.to_thread(back_up, hall.data, hall.services.variations.folder.path, archive)
    return FileResponse(archive, filename=archive.name, background=BackgroundTask(folder.cleanup))
