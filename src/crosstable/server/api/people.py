"""Routes with which a director decides who may come in. Names go in the body, since they may hold a slash."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from crosstable.errors import RefusedError
from crosstable.server.api.access import Body, Director, Page, Person, Text, TheHall, window
from crosstable.server.api.auditing import ActingDirector, AuditNote, Note
from crosstable.server.hall import Hall
from crosstable.server.hosting.commands import Erase
from crosstable.server.people import erasure_plans, moderation, renaming
from crosstable.server.people.admissions import Policy
from crosstable.server.people.erasure_plans import Preview
from crosstable.server.people.lookup import identify
from crosstable.store import hall as hall_store
from crosstable.store.accounts import Account

router = APIRouter(prefix="/api", tags=["people"])


class Kick(Person):
    minutes: Annotated[float, Field(gt=0, le=10**7, description="For good, unless given.")] | None = None
    reason: Text = ""


class Appointment(Person):
    role: Literal["director", "player"] = "director"


class Renaming(Person):
    new_name: Text


class NameChange(BaseModel):
    former_name: str
    name: str


class Erasure(Body):
    what: erasure_plans.What
    name: Text = Field("", description="The account or the tournament. For a class, its tournament, if any.")
    exact: bool = Field(False, description="Take an account's `name` only as a name in the hall.")


class ConfirmedErasure(Erasure):
    digest: Text = Field("", description="The preview's. If given, nothing goes unless it still holds.")


async def _subject(form: Person, hall: Hall, note: Note) -> Account:
    """The audit log gets their name in the hall, and never the real name or ID that was typed."""
    account = await hall.services.database.read(identify, form.name, form.exact)
    note.subject = account.name
    return account


@router.get("/people")
async def list_people(hall: TheHall, _: Director) -> list[dict[str, Any]]:
    return await moderation.everyone(hall)


@router.post("/people/kick", status_code=204)
async def kick(form: Kick, hall: TheHall, director: ActingDirector, note: AuditNote) -> None:
    reason = form.reason.strip()
    note.subject = await moderation.kick(hall, director, form.name, form.exact, form.minutes, reason)


@router.post("/people/readmit", status_code=204)
async def readmit(form: Person, hall: TheHall, _: ActingDirector, note: AuditNote) -> None:
    note.subject = await moderation.readmit(hall, form.name, form.exact)


@router.post("/people/reset-password")
async def reset_password(form: Person, hall: TheHall, _: ActingDirector, note: AuditNote) -> dict[str, str]:
    password = await moderation.reset_password(hall, await _subject(form, hall, note))
    return {"name": form.name, "password": password}


@router.post("/people/appoint", status_code=204)
async def appoint(form: Appointment, hall: TheHall, director: ActingDirector, note: AuditNote) -> None:
    await moderation.set_role(hall, director, await _subject(form, hall, note), form.role)


@router.post("/people/rename")
async def rename(form: Renaming, hall: TheHall, _: ActingDirector, note: AuditNote) -> NameChange:
    account = await _subject(form, hall, note)
    note.details["new_name"] = name = await renaming.rename(hall.services, account, form.new_name)
    return NameChange(former_name=account.name, name=name)


@router.post("/erase/preview")
async def preview_erasure(form: Erasure, hall: TheHall, _: Director) -> Preview:
    """Says what `/erase` would do, and changes nothing."""
    return (await hall.services.database.read(erasure_plans.plan, form.what, form.name, form.exact)).preview


@router.post("/erase")
async def erase(form: ConfirmedErasure, hall: TheHall, director: Director) -> Preview:
    """Answers with what has gone. The eraser writes the audit log itself, with no name in it."""
    plan = await hall.services.database.read(erasure_plans.plan, form.what, form.name, form.exact)
    if form.digest not in ("", plan.preview.digest):
        raise RefusedError("wrong_status", "What would go has changed since the preview; look at it again.")
    if plan.tournament:
        await hall.ask_host(plan.tournament, Erase())
        await hall.accounts.eraser.clear_up_after(plan.tournament, director)
    else:
        await hall.accounts.eraser.erase(plan.accounts, director)
    return plan.preview


@router.get("/policy")
async def show_policy(hall: TheHall) -> Policy:
    return hall.admissions.policy


@router.patch("/policy")
async def change_policy(changes: Policy, hall: TheHall, _: ActingDirector) -> Policy:
    await hall.admissions.change_policy(changes)
    return hall.admissions.policy


@router.get("/audit")
async def show_audit_log(hall: TheHall, _: Director, page: Page = 1) -> list[dict[str, Any]]:
    return await hall.services.database.read(hall_store.audited, *window(page))
