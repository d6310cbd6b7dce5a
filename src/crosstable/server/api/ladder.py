"""Routes that show an assignment's ladder."""

from typing import Any

from fastapi import APIRouter, Response

from crosstable.server.api.access import TheHall, TheStudent
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.api.downloads import gives
from crosstable.server.assignments import ladder_views

router = APIRouter(prefix="/api/assignments/{assignment}/ladder", tags=["assignments"])


@router.get("")
async def show_ladder(assignment: TheAssignment, hall: TheHall) -> dict[str, Any]:
    return await hall.services.database.read(ladder_views.summary, assignment, hall.assignments.now())


@router.get("/replays", **gives("application/json"))
async def recent_ladder_games(assignment: TheAssignment, hall: TheHall) -> Response:
    return Response(await hall.assignments.recent_replays.get(assignment), media_type="application/json")


@router.get("/progress")
async def ladder_progress(assignment: TheAssignment, student: TheStudent, hall: TheHall) -> dict[str, Any]:
    return await hall.services.database.read(ladder_views.progress, assignment, student)
