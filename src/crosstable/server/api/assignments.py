"""Routes that list, create and change assignments. Those that change one answer with how it now stands."""

import asyncio
import base64
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path
from pydantic import BeforeValidator, Field
from sqlalchemy import Connection

from crosstable.assignments.model import Assignment
from crosstable.assignments.settings import MAX_REFERENCES, Name
from crosstable.errors import RefusedError, refusing
from crosstable.games.registry import tidy_name
from crosstable.players.loading import is_program
from crosstable.protocol.names import clean_name, name_key
from crosstable.server.api.access import Anyone, Body, Text, TheHall
from crosstable.server.api.auditing import ActingDirector, AuditNote
from crosstable.server.assignments import configuring, final
from crosstable.server.hall import Hall
from crosstable.server.people.accounts import admitted
from crosstable.store import assignments, ladder, participants, versions
from crosstable.store.accounts import Account

MAX_NAME = 60

router = APIRouter(prefix="/api/assignments", tags=["assignments"])
Overview = dict[str, Any]
TypedAssignment = Annotated[Text, Path(alias="assignment", description="Its id or name.")]


def _decode(text: Any) -> bytes:
    """Pydantic's own Base64 passes over what it cannot read, and so would turn source code into noise."""
    try:
        return base64.b64decode("".join(text.split()), validate=True)
    except (ValueError, AttributeError):
        raise ValueError("Give the file's content in Base64") from None


Base64 = Annotated[bytes, BeforeValidator(_decode)]
ReferenceFiles = Annotated[dict[Name, Base64], Field(max_length=MAX_REFERENCES)]


class NewAssignment(Body):
    name: Text
    settings: dict[str, Any]
    files: ReferenceFiles = Field(default_factory=dict)


class AssignmentChanges(Body):
    name: Text | None = None
    settings: dict[str, Any] = Field(default_factory=dict)
    files: ReferenceFiles = Field(default_factory=dict)


def _may_see(connection: Connection, assignment: Assignment, account: Account | None) -> bool:
    if not assignment.settings.class_only:
        return True
    if account is None or account.is_kicked:
        return False
    return account.role == "director" or participants.get(connection, assignment.id, account).in_class


async def assignment_for(hall: Hall, typed: str, account: Account | None) -> Assignment:
    """One that is limited to its class is refused to everyone else but directors."""

    def read(connection: Connection) -> Assignment:
        if _may_see(connection, assignment := assignments.named(connection, typed), account):
            return assignment
        if account is None:
            raise RefusedError("not_logged_in", "Log in first.")
        message = f"{assignment.name} is only for its class, which {admitted(account).name} is not in."
        raise RefusedError("not_in_class", f"{message} Use your login slip, or ask the director.")

    return await hall.services.database.read(read)


async def _assignment(typed: TypedAssignment, account: Anyone, hall: TheHall) -> Assignment:
    return await assignment_for(hall, typed, account)


TheAssignment = Annotated[Assignment, Depends(_assignment)]


async def overview(hall: Hall, assignment: str) -> Overview:
    """How it stands now. Everyone who may see the assignment may see all of this."""
    database = hall.services.database
    found = await database.read(assignments.get, assignment)
    settings, rubric = found.settings, found.settings.rubric_in_force
    latest = await database.read(versions.references, found.id, working=False)
    return {
        "id": found.id,
        "name": found.name,
        "status": found.status,
        "paused": found.paused,
        "released": found.released,
        "settings": settings.model_dump(mode="json"),
        "closes_at": settings.closes_at,
        "rubric": list(rubric.in_words()),
        "out_of": rubric.out_of,
        "references": [
            {"name": name, "version": latest[name].id, "status": latest[name].status}
            for name in settings.references
        ],
        "standings": await database.read(ladder.standings, found.id),
    }


@router.get("")
async def list_assignments(account: Anyone, hall: TheHall) -> list[dict[str, Any]]:
    """Those that the asker may see, the newest first."""

    def read(connection: Connection) -> list[Assignment]:
        return [each for each in assignments.find(connection)[::-1] if _may_see(connection, each, account)]

    return [
        {"id": each.id, "name": each.name, "game": each.settings.game, "status": each.status}
        | {"closes_at": each.settings.closes_at}
        for each in await hall.services.database.read(read)
    ]


@router.post("")
async def create_assignment(
    form: NewAssignment, hall: TheHall, _: ActingDirector, note: AuditNote
) -> Overview:
    name, now = clean_name(form.name, MAX_NAME), hall.assignments.now()
    await hall.services.database.read(assignments.require_free, name)
    settings = await asyncio.to_thread(configuring.read_settings, form.settings)
    game, rules = await configuring.find_game(hall.services.variations, settings)
    uploaded = await asyncio.to_thread(configuring.read_references, form.files)
    settings, house = await asyncio.to_thread(
        configuring.check_for_game, settings, game, form.files, form.files
    )

    def create(connection: Connection) -> str:
        assignment = assignments.create(connection, name, settings, rules, now)
        for bot in (*house, *uploaded):
            versions.add_reference(connection, assignment, bot, now)
        return assignment

    assignment = await hall.services.database.write(create)
    hall.assignments.wake()
    note.details = {"files": list(form.files)}
    return await overview(hall, assignment)


@router.get("/{assignment}")
async def show_assignment(assignment: TheAssignment, hall: TheHall) -> Overview:
    return await overview(hall, assignment.id)


@router.patch("/{assignment}")
async def change_assignment(
    _: ActingDirector, assignment: TheAssignment, form: AssignmentChanges, hall: TheHall, note: AuditNote
) -> Overview:
    database, now, before = hall.services.database, hall.assignments.now(), assignment.settings.model_dump()
    name = None if form.name is None else clean_name(form.name, MAX_NAME)
    settings = configuring.read_settings(before | form.settings)
    if tidy_name(settings.game) != assignment.settings.game:
        raise RefusedError("bad_settings", "`game` cannot change; create another assignment.")
    with refusing("bad_settings"):
        game = await configuring.frozen_game(replace(assignment, settings=settings), hall.assignments.supply)
    uploaded = await asyncio.to_thread(configuring.read_references, form.files)
    known = await database.read(versions.references, assignment.id, working=False)
    own = [*(each for each, version in known.items() if is_program(version.main)), *form.files]
    settings, house = await asyncio.to_thread(configuring.check_for_game, settings, game, own, form.files)
    changes = {key: value for key, value in settings.model_dump().items() if value != before[key]}

    def change(connection: Connection) -> None:
        if name:
            assignments.require_free(connection, name, assignment.id)
            assignments.change(connection, assignment.id, name=name, name_key=name_key(name))
        for bot in (*house, *uploaded):
            versions.add_reference(connection, assignment.id, bot, now)
        configuring.change_settings(connection, assignment.id, changes, now)

    await database.write(change)
    hall.assignments.wake()
    note.subject, note.details = assignment.id, {"files": list(form.files)}
    return await overview(hall, assignment.id)


@router.post("/{assignment}/pause")
async def pause_ladder(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> Overview:
    """Hand-ins, checks and grading go on."""
    await hall.services.database.write(assignments.change, assignment.id, paused=True)
    return await overview(hall, assignment.id)


@router.post("/{assignment}/resume")
async def resume_ladder(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> Overview:
    await hall.services.database.write(assignments.change, assignment.id, paused=False)
    hall.assignments.wake()
    return await overview(hall, assignment.id)


@router.delete("/{assignment}", status_code=204)
async def delete_assignment(_: ActingDirector, assignment: TheAssignment, hall: TheHall) -> None:
    """With every version, game and mark, for good. After a failure, deleting it again finishes the work."""
    if await hall.services.database.read(final.is_being_played, assignment.id):
        message = f"The final of {assignment.name} is being played by its bots; let it finish, or cancel it."
        raise RefusedError("wrong_status", message)
    await hall.services.database.write(assignments.change, assignment.id, paused=True)
    while await hall.services.database.write(assignments.delete_some, assignment.id):
        pass
