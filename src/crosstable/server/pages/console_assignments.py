"""The director's pages for assignments. They only show; whatever they change goes through the API."""

import asyncio
from collections.abc import Callable
from typing import Any, Literal

from fastapi import APIRouter, Depends, Request, Response

from crosstable.assignments.model import Assignment
from crosstable.assignments.settings import MAX_REFERENCES, Settings
from crosstable.games.base import BaseGame
from crosstable.grading.rubric import default_rubric
from crosstable.server.api import jobs, students, tournaments
from crosstable.server.api.access import PAGE_SIZE, Director, Page, Text, TheHall, director
from crosstable.server.api.assignments import TheAssignment
from crosstable.server.assignments import gradebook, hand_ins, ladder_views
from crosstable.server.assignments.configuring import frozen_game
from crosstable.server.assignments.final import can_start
from crosstable.server.hall import Hall
from crosstable.server.hosting.entries import house_menu
from crosstable.server.pages.rendering import page
from crosstable.server.people.lookup import identify
from crosstable.store import classes, finals, gradings, ladder, participants
from crosstable.store import versions as stored_versions
from crosstable.tournaments.suitability import heat_sizes, suits_heats, suits_swiss

router = APIRouter(prefix="/console/assignments", include_in_schema=False, dependencies=[Depends(director)])

Row = dict[str, Any]
Selection = Literal["everyone", "nothing", "failing", "checking", "working", "marks", "flagged", "changed"]
_SELECTIONS: dict[Selection, Callable[[Row], object]] = {
    "marks": lambda row: row["mark"],
    "flagged": lambda row: (mark := row["mark"]) and (mark.flags or mark.twins or mark.mark is None),
    "changed": lambda row: row["mark"] and row["mark"].changed,
    "everyone": lambda row: row["state"],
    "nothing": lambda row: row["state"] in ("nothing", "in doubt"),
    "failing": lambda row: row["state"] == "failed" or row["faults"],
    "checking": lambda row: row["state"] == "checking",
    "working": lambda row: row["active"],
}


def _form(games: dict[str, BaseGame], settings: Settings) -> dict[str, Any]:
    """In the default `rubrics`, one for each number of reference bots, {0} stands for the first of them."""
    games = {name: game for name, game in games.items() if suits_swiss(game) or suits_heats(game)}
    rubrics = (default_rubric([f"{{{n}}}" for n in range(last + 1)]) for last in range(MAX_REFERENCES))
    return {
        "settings": settings,
        "games": games,
        "house": {name: house_menu([game]) for name, game in games.items()},
        "heats": {name: heat_sizes(game) for name, game in games.items() if suits_heats(game)},
        "rubrics": [{"words": [*each.in_words()], "parts": each.model_dump()} for each in rubrics],
    }


@router.get("")
async def new_assignment_page(request: Request, hall: TheHall) -> Response:
    form = _form(await hall.services.variations.games(), Settings.model_construct(game=""))
    return page(request, "console/new-assignment.html", assignment=None, **form)


@router.get("/{assignment}/settings")
async def assignment_settings_page(request: Request, assignment: TheAssignment, hall: TheHall) -> Response:
    game = await frozen_game(assignment, hall.assignments.supply)
    return page(
        request,
        "console/assignment-settings.html",
        assignment=assignment,
        is_fixed=await hall.services.database.read(stored_versions.any_handed_in, assignment.id),
        **_form({assignment.settings.game: game}, assignment.settings),
    )


@router.get("/{assignment}")
async def directing_an_assignment_page(
    request: Request,
    account: Director,
    assignment: TheAssignment,
    hall: TheHall,
    show: Selection | None = None,
    name: Text = "",
    page_number: Page = 1,
) -> Response:
    read = hall.services.database.read
    has_marks = (await read(gradings.history, assignment)).current
    book = await read(gradebook.gradebook, assignment) if has_marks else None
    rated = await read(ladder_views.summary, assignment, hall.assignments.now())
    roster = await students.list_students(account, assignment, hall)
    rows = _rows(roster, rated["standings"], await read(ladder.recent_faults, assignment.id), book)
    selected = {key: [*filter(belongs, rows)] for key, belongs in _SELECTIONS.items()}
    selected["working"].sort(key=lambda row: row["rating"]["place"] if row["rating"] else len(rows))
    chosen = show or ("marks" if book and assignment.status != "open" else "everyone")
    found = [each for each in selected[chosen] if _answers_to(each, name)]
    final, work = await read(finals.find, assignment.id), await jobs.show_jobs(account, assignment, hall)
    return await asyncio.to_thread(
        page,
        request,
        "console/assignment.html",
        assignment=assignment,
        game=hall.services.variations.folder.games.get(assignment.settings.game),
        book=book,
        ladder=rated,
        references=await _references(hall, assignment),
        work=work,
        progress=work["grading"],
        final=final and await tournaments.show_tournament(final, hall),
        can_start=await read(can_start, assignment.id),
        in_class=sum(each["in_class"] for each in roster),
        outside=len(
            {each.name for each in await read(classes.students)}
            - {each["name"] for each in roster if each["in_class"]}
        ),
        counts={key: len(each) for key, each in selected.items()},
        show=chosen,
        asked={key: value for key, value in (("show", show), ("name", name)) if value},
        rows=found[(page_number - 1) * PAGE_SIZE : page_number * PAGE_SIZE],
        page_number=page_number,
        more=len(found) > page_number * PAGE_SIZE,
    )


def _rows(
    roster: list[Row], standings: list[Row], faults: dict[str, list[str]], book: gradebook.Gradebook | None
) -> list[Row]:
    """Someone who has left the class since it was graded is in the gradebook alone."""
    blank: Row = dict.fromkeys(
        ("state", "latest", "active", "in_class", "extension", "rating", "mark", "faults")
    )
    ratings = {each["name"]: each | {"place": n} for n, each in enumerate(standings, 1)}
    rows = {
        name: blank | each | {"rating": ratings.get(name), "faults": faults.get(name)}
        for each in roster
        for name in [each["name"]]
    }
    for each in book.students if book else ():
        names = {"name": each.nickname, "real_name": each.name, "student_id": each.student_id}
        rows.setdefault(each.nickname, blank | names)["mark"] = each
    return [*rows.values()]


def _answers_to(row: Row, sought: str) -> bool:
    names = " ".join(filter(None, (row["real_name"], row["name"], row["student_id"]))).casefold()
    return all(word in names for word in sought.casefold().replace(",", " ").split())


async def _references(hall: Hall, assignment: Assignment) -> dict[str, Row]:
    read, names = hall.services.database.read, assignment.settings.references
    latest = await read(stored_versions.references, assignment.id, working=False)
    return dict(zip(names, await read(hand_ins.describe, [latest[each] for each in names]), strict=True))


@router.get("/{assignment}/student")
async def student_page(request: Request, assignment: TheAssignment, hall: TheHall, name: Text) -> Response:
    student = await hall.services.database.read(identify, name, True)
    return page(
        request,
        "console/student.html",
        assignment=assignment,
        student=await hall.services.database.read(participants.get, assignment.id, student),
        own=await hall.services.database.read(hand_ins.history, assignment, student, hall.assignments.now()),
    )
