"""An assignment's pages for its students, and its ladder for a projector."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Request, Response

from crosstable.assignments.hand_ins import MAX_MEGABYTES, file_listing
from crosstable.assignments.model import Assignment
from crosstable.errors import RefusedError
from crosstable.server.api import ladder, versions
from crosstable.server.api.access import COSTLY, Text, TheHall, TheStudent, anyone, named_student
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.api.versions import TheVersion
from crosstable.server.assignments import gradebook, hand_ins, ladder_views
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.hall import Hall
from crosstable.server.kinds import kind_for
from crosstable.server.pages.rating_plot import rating_plot
from crosstable.server.pages.rendering import page
from crosstable.store import finals
from crosstable.store import versions as stored_versions
from crosstable.store.accounts import Account

router = APIRouter(
    prefix="/assignments/{assignment}", include_in_schema=False, dependencies=[Depends(anyone)]
)
QUICKEST_POLL_MS, SLOWEST_POLL_MS, POLL_MS_A_CHECK = 1000, 8000, 250


@router.get("", dependencies=COSTLY)
async def assignment_page(
    request: Request, assignment: TheAssignment, hall: TheHall, name: Text = "", exact: bool = False
) -> Response:
    """A director who gives a student's `name` sees it as that student does."""
    account, now = request.state.account, hall.assignments.now()
    if name and not account:
        raise RefusedError("not_logged_in", "Log in first.")
    shown = await ladder.show_ladder(assignment, hall)
    own = None
    if account:
        own = await _own_part(hall, assignment, await named_student(account, hall, name, exact))
        own["plot"] = rating_plot(own["progress"], shown["references"], now)
    return await asyncio.to_thread(
        page,
        request,
        "assignments/assignment.html",
        assignment=assignment,
        game=await frozen_game(assignment, hall.assignments.supply),
        ladder=shown,
        final=await hall.services.database.read(finals.find, assignment.id),
        own=own,
        query={"name": name, "exact": exact} if name else {},
        now=now,
        megabytes=MAX_MEGABYTES,
        cannot_run=hall.assignments.runner.problem,
        period=await _poll_period(hall, assignment, own["versions"] if own else []),
    )


async def _poll_period(hall: Hall, assignment: Assignment, own: list[dict[str, Any]]) -> int:
    """Short during a check, unless many are waiting, whose pages would starve the checks of CPU."""
    if not own or own[0]["status"] != "checking" or own[0]["held_up"] or hall.assignments.runner.problem:
        return SLOWEST_POLL_MS
    waiting = await hall.services.database.read(stored_versions.unchecked, assignment.id)
    return min(max(POLL_MS_A_CHECK * len(waiting), QUICKEST_POLL_MS), SLOWEST_POLL_MS)


async def _own_part(hall: Hall, assignment: Assignment, student: Account) -> dict[str, Any]:
    own = await hall.services.database.read(hand_ins.history, assignment, student, hall.assignments.now())
    own |= {"progress": await ladder.ladder_progress(assignment, student, hall), "mark": None}
    if assignment.released:
        with suppress(RefusedError):
            own["mark"] = await hall.services.database.read(gradebook.released_mark, assignment, student)
    return own


@router.get("/versions/{version}", dependencies=COSTLY)
async def version_page(
    request: Request, assignment: TheAssignment, version: TheVersion, hall: TheHall
) -> Response:
    files = await hall.services.database.read(stored_versions.files, version.id)
    author = await hall.services.database.read(stored_versions.author, version)
    return await asyncio.to_thread(
        page,
        request,
        "assignments/version.html",
        assignment=assignment,
        author=author.name if author else version.reference,
        version=await versions.describe_version(hall, version.id),
        files=await asyncio.to_thread(file_listing, files, version.main),
        has_record=bool(await hall.services.database.read(stored_versions.failing_game, version)),
    )


@router.get("/games/{game}", dependencies=COSTLY)
async def game_page(
    request: Request,
    assignment: TheAssignment,
    game: Annotated[int, Path(ge=1, lt=2**31)],
    student: TheStudent,
    hall: TheHall,
) -> Response:
    """A busy ladder drops a record within seconds of its being listed. The latest is then shown instead."""
    supply = hall.assignments.supply
    folder = kind_for(await frozen_game(assignment, supply)).templates
    kept = [each["id"] for each in (await ladder.ladder_progress(assignment, student, hall))["games"]]
    shown = kept[0] if kept and game not in kept else game
    played = await ladder_views.own_game(hall.services, supply, assignment, shown, student.id)
    facts = {"assignment": assignment, "folder": folder, "is_gone": shown != game, "query": request.url.query}
    return await asyncio.to_thread(page, request, "assignments/game.html", **facts, **played)


@router.get("/ladder")
async def ladder_page(request: Request, assignment: TheAssignment, hall: TheHall) -> Response:
    return page(
        request,
        kind_for(await frozen_game(assignment, hall.assignments.supply)).templates + "ladder.html",
        assignment=assignment,
        final=await hall.services.database.read(finals.find, assignment.id),
        now=hall.assignments.now(),
    )
