"""Routes with which a director decides who may come in. Names go in the body, since they may hold a slash."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from crosstable.server.api.access import ActingDirector, Body, Director, Page, Text, TheHall, window
from crosstable.server.people import moderation
from crosstable.server.people.door import Policy
from crosstable.store import hall as hall_store

router = APIRouter(prefix="/api", tags=["people"])


class Person(Body):
    name: Text


class Kick(Person):
    minutes: Annotated[float, Field(gt=0, le=10**7, description="For good, unless given.")] | None = None
    reason: Text = ""


class Appointment(Person):
    role: Literal["director", "player"] = "director"


@router.get("/people")
async def list_people(hall: TheHall, _: Director) -> list[dict[str, Any]]:
    return await moderation.everyone(hall)


@router.post("/people/kick", status_code=204)
async def kick(form: Kick, hall: TheHall, director: ActingDirector) -> None:
    await moderation.kick(hall, director, form.name, form.minutes, form.reason.strip())


@router.post("/people/readmit", status_code=204)
async def readmit(form: Person, hall: TheHall, _: ActingDirector) -> None:
    await moderation.readmit(hall, form.name)


@router.post("/people/reset-password")
async def reset_password(form: Person, hall: TheHall, _: ActingDirector) -> dict[str, str]:
    return {"name": form.name, "password": await moderation.reset_password(hall, form.name)}


@router.post("/people/appoint", status_code=204)
async def appoint(form: Appointment, hall: TheHall, director: ActingDirector) -> None:
    await moderation.set_role(hall, director, form.name, form.role)


@router.get("/policy")
async def show_policy(hall: TheHall) -> Policy:
    return hall.door.policy


@router.patch("/policy")
async def change_policy(changes: Policy, hall: TheHall, _: ActingDirector) -> Policy:
    await hall.door.change_policy(changes)
    return hall.door.policy


@router.get("/audit")
async def show_audit_log(hall: TheHall, _: Director, page: Page = 1) -> list[dict[str, Any]]:
    return await hall.services.database.read(hall_store.audited, *window(page))
