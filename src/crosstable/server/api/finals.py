"""Routes that bring an assignment's bots to live tables."""

from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query
from pydantic import Field

from crosstable.server.api.access import ActingMember, Body, TheHall
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.api.auditing import ActingDirector
from crosstable.server.api.tournaments import show_tournament
from crosstable.server.assignments import final

router = APIRouter(prefix="/api/assignments/{assignment}", tags=["assignments"])


class NewRoom(Body):
    version: Annotated[int, Field(ge=1, lt=2**31, description="The id of the version to play against.")]


@router.post("/final")
async def hold_final(
    _: ActingDirector,
    assignment: TheAssignment,
    hall: TheHall,
    start: Annotated[bool, Query(description="False leaves it open, to be drawn and started later.")] = True,
) -> dict[str, Any]:
    """Answers as GET /api/tournaments/{tournament} does. Asking again leads to the same tournament."""
    return await show_tournament(await final.hold_final(hall, assignment, start=start), hall)


@router.post("/rooms")
async def play_a_version(
    assignment: TheAssignment, form: NewRoom, account: ActingMember, hall: TheHall
) -> dict[str, str]:
    """Opens a room for the asker and that bot. `page` is the path at which to play."""
    code = await final.open_room(hall, assignment, form.version, account)
    return {"room": code, "page": f"/rooms/{code}?{urlencode({'game': assignment.settings.game})}"}
