"""Routes that hand in versions, show them to their authors and to directors, and choose the active one."""

import asyncio
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Path, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import Field, ValidationError
from sqlalchemy import Connection

from crosstable.assignments.checking import check_report
from crosstable.assignments.hand_ins import HandIn, read_hand_in, to_zip
from crosstable.assignments.model import Assignment, Version
from crosstable.errors import RefusedError, refusing
from crosstable.players.bot_files import MAX_FILES
from crosstable.server.api.access import (
    BEARER,
    COSTLY,
    ActingMember,
    Anyone,
    Body,
    Director,
    Member,
    Text,
    TheHall,
    address_of,
    login_secret,
)
from crosstable.server.api.assignments import Base64, TheAssignment, TypedAssignment, assignment_for
from crosstable.server.api.auditing import audit_student
from crosstable.server.api.downloads import download, gives
from crosstable.server.assignments import hand_ins
from crosstable.server.guards import MAX_HAND_IN_BYTES
from crosstable.server.hall import Hall
from crosstable.server.letters import Visitor
from crosstable.server.limits.throttles import Rate
from crosstable.server.people.accounts import admitted
from crosstable.server.people.lookup import identify
from crosstable.store import assignments, gradings, versions
from crosstable.store.accounts import Account

# In megabytes, so that one account cannot fill the server's memory.
UPLOADS = Rate("uploads", 32, 1, "This account has sent too much at once")
_REJECTED = "The director has rejected it, since this hall cannot run it."

router = APIRouter(prefix="/api/assignments/{assignment}/versions", tags=["assignments"])
Described = dict[str, Any]
VersionId = Annotated[int, Path(ge=1, lt=2**31, description="Its `id`, which is not its `number`.")]


class NewVersion(Body):
    files: Annotated[
        dict[Annotated[str, Field(max_length=500)], Base64], Field(min_length=1, max_length=MAX_FILES)
    ]
    entry: Text | None = None
    name: Text | None = None
    exact: bool = False
    late: bool | None = None


class Sender(NamedTuple):
    """The caller, who has a login or a bot token. Only a director's login `directs`, and not their token."""

    assignment: Assignment
    account: Account
    directs: bool


async def _sender(
    typed: TypedAssignment,
    request: Request,
    login: Anyone,
    hall: TheHall,
    _: Annotated[object, Depends(BEARER)],
) -> Sender:
    account = login or await hall.accounts.holder("bot", login_secret(request))
    if account is None:
        raise RefusedError("not_logged_in", "Log in first, or give a bot token that is still valid.")
    directs = admitted(account).role == "director" and login is not None
    return Sender(await assignment_for(hall, typed, account), account, directs)


TheSender = Annotated[Sender, Depends(_sender)]


async def _version(hall: Hall, sender: Sender, version: int) -> Version:
    """To anyone but its author and directors, there is no such version."""
    assignment, found = sender.assignment, await hall.services.database.read(versions.get, version)
    if (
        found
        and found.assignment_id == assignment.id
        and (sender.directs or found.account_id == sender.account.id)
    ):
        return found
    raise RefusedError("not_found", f"You have no version with the id {version} in {assignment.name}.")


async def _own_version(
    version: VersionId, assignment: TheAssignment, account: Member, hall: TheHall
) -> Version:
    return await _version(hall, Sender(assignment, account, account.role == "director"), version)


TheVersion = Annotated[Version, Depends(_own_version)]


async def _student(hall: Hall, sender: Sender, name: str | None, exact: bool) -> Account:
    if name is None:
        return sender.account
    if not sender.directs:
        raise RefusedError("not_director", "Only a director can name a student.")
    return await hall.services.database.read(identify, name, exact)


async def describe_version(hall: Hall, version: int) -> Described:
    """As it stands now."""
    described = await hall.services.database.read(hand_ins.describe_one, version)
    if described["status"] == "checking":
        described["held_up"] = described["held_up"] or hall.assignments.runner.problem
    return described


def _read(body: bytes) -> tuple[NewVersion, HandIn]:
    try:
        form = NewVersion.model_validate_json(body)
    except ValidationError as error:
        problems = [{**each, "loc": ("body", *each["loc"])} for each in error.errors(include_input=False)]
        raise RequestValidationError(problems) from None
    with refusing("bad_files"):
        return form, read_hand_in("this hand-in", form.files, form.entry)


@router.post(
    "",
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"application/json": {"schema": NewVersion.model_json_schema()}},
        }
    },
)
async def hand_in(request: Request, sender: TheSender, hall: TheHall) -> Described:
    """The body is read only once its sender is known, since it may be large."""
    assignment, account, database = sender.assignment, sender.account, hall.services.database
    await hall.accounts.count_a_change(account)
    if not sender.directs:
        megabytes = (
            min(int(request.headers.get("content-length", MAX_HAND_IN_BYTES)), MAX_HAND_IN_BYTES) / 2**20
        )
        await UPLOADS.spend(
            hall.services.throttles, account.identity, hall.services.clock.wall.now(), tokens=megabytes
        )
    body = await request.body()
    now = hall.assignments.now()
    async with hall.cost_limiter.turn(Visitor("", account.identity, address=address_of(request))):
        form, new = await asyncio.to_thread(_read, body)
    student, by_director = await _student(hall, sender, form.name, form.exact), form.name is not None
    if by_director:
        deadline = await database.read(hand_ins.closes_at, assignment, student)
        new = new._replace(
            late=(deadline is not None and now >= deadline) if form.late is None else form.late
        )

    def store(connection: Connection) -> tuple[int, bool]:
        stored = hand_ins.store(connection, assignment.id, student, new, now, by_director)
        if by_director:
            audit_student(
                connection, account, "hand in", student, assignment.id, version=stored[0], late=new.late
            )
        return stored

    # A write that is refused would split the commit that it shares with moves.
    await database.read(hand_ins.admit, assignment.id, student, new.bot, now, by_director)
    version, is_new = await database.write(store)
    hall.assignments.wake()
    return await describe_version(hall, version) | {"new": is_new, "files": sorted(new.bot.files)}


@router.get("")
async def list_versions(
    sender: TheSender, hall: TheHall, name: Text | None = None, exact: bool = False
) -> dict[str, Any]:
    """One's own, the newest first. A director may give a student's `name`."""
    student = await _student(hall, sender, name, exact)
    return await hall.services.database.read(
        hand_ins.history, sender.assignment, student, hall.assignments.now()
    )


@router.get("/{version}")
async def show_version(version: VersionId, sender: TheSender, hall: TheHall) -> Described:
    return await describe_version(hall, (await _version(hall, sender, version)).id)


@router.get("/{version}/files.zip", dependencies=COSTLY, **gives("application/zip"))
async def download_files(version: TheVersion, hall: TheHall) -> Response:
    packed = await asyncio.to_thread(to_zip, await hall.services.database.read(versions.files, version.id))
    return download(packed, "application/zip", f"{version.assignment_id}-{version.id}.zip")


@router.get("/{version}/record.json", dependencies=COSTLY, **gives("application/json"))
async def download_failing_game(version: TheVersion, hall: TheHall) -> Response:
    """The game in which its check found a fault, for `crosstable debug`."""
    if (record := await hall.services.database.read(versions.failing_game, version)) is None:
        raise RefusedError("not_found", "Its check has found no game with a fault.")
    return download(record.encode(errors="replace"), "application/json", f"check-{version.id}.json")


@router.post("/{version}/activate")
async def activate(
    version: TheVersion, assignment: TheAssignment, account: ActingMember, hall: TheHall
) -> Described:
    database, now = hall.services.database, hall.assignments.now()
    if version.status != "accepted" or version.account_id is None:
        raise RefusedError(
            "wrong_status", "Only a student's version that has passed its check can be active."
        )
    if is_own := version.account_id == account.id:
        await database.read(hand_ins.require_in_time, assignment, account, now)

    def choose(connection: Connection) -> None:
        versions.choose(connection, version)
        if not is_own:
            author = versions.author(connection, version)
            audit_student(connection, account, "choose version", author, assignment.id, version=version.id)

    await database.write(choose)
    hall.assignments.wake()
    return await describe_version(hall, version.id)


@router.post("/{version}/reject")
async def reject(account: Director, version: TheVersion, hall: TheHall) -> Described:
    """Fails a version that this hall cannot run, so that the marks need not wait for it."""

    def fail(connection: Connection) -> None:
        assignment = assignments.get_locked(connection, version.assignment_id)
        if not versions.reject(connection, version, check_report(_REJECTED, _REJECTED)):
            raise RefusedError(
                "wrong_status", "It has failed already, or is a reference bot that has passed its check."
            )
        gradings.restart(connection, assignment)
        author = versions.author(connection, version)
        audit_student(
            connection, account, "reject version", author, version.assignment_id, version=version.id
        )

    await hall.services.database.write(fail)
    hall.assignments.wake()
    return await describe_version(hall, version.id)
