"""What routes are handed: the hall, and who is asking."""

from collections.abc import AsyncIterator
from math import isfinite
from typing import Annotated, Any

from fastapi import Depends, Query
from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator
from starlette.requests import HTTPConnection, Request

from crosstable.errors import RefusedError
from crosstable.protocol.names import slug
from crosstable.server.hall import Hall
from crosstable.server.letters import Visitor
from crosstable.server.people.accounts import admitted, kick_message
from crosstable.store import hall as hall_store
from crosstable.store.accounts import Account
from crosstable.text import can_be_stored

PAGE_SIZE = 100
MAX_NESTING = 8

Text = Annotated[str, StringConstraints(max_length=200)]
Page = Annotated[int, Query(alias="page", ge=1, le=1_000_000, description=f"Each page has {PAGE_SIZE}.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _can_be_stored(cls, values: Any) -> Any:
        _check_json(values, MAX_NESTING)
        return values


def _check_json(value: object, levels: int) -> None:
    if isinstance(value, dict | list):
        if not levels:
            raise ValueError(f"it is nested more than {MAX_NESTING} deep")
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_json(each, levels - 1)
    elif isinstance(value, str) and not can_be_stored(value):
        raise ValueError("the text has a NUL character, or is not valid Unicode")
    elif isinstance(value, float) and not isfinite(value):
        raise ValueError("a number is not finite")


def window(page: int) -> tuple[int, int]:
    """A page's limit and offset."""
    return PAGE_SIZE, PAGE_SIZE * (page - 1)


def cookie_name(connection: HTTPConnection) -> str:
    """Browsers share cookies among a host's ports, and two halls on one machine must not share logins."""
    return f"crosstable-{connection.url.port or 'login'}"


def login_secret(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else connection.cookies.get(cookie_name(connection))


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


TheHall = Annotated[Hall, Depends(_hall)]


async def anyone(request: Request, hall: TheHall) -> Account | None:
    account = await hall.accounts.holder("login", login_secret(request))
    # To a page, someone who is kicked is a stranger: a director's must show no real names.
    request.state.account = None if account and account.is_kicked else account
    if account and account.is_kicked:
        request.state.why_out = kick_message(account.kick_reason, account.kicked_until)
    return account


Anyone = Annotated[Account | None, Depends(anyone)]


async def _member(account: Anyone) -> Account:
    if account is None:
        raise RefusedError("not_logged_in", "Log in first.")
    return admitted(account)


Member = Annotated[Account, Depends(_member)]


async def _acting_member(account: Member, hall: TheHall) -> Account:
    await hall.accounts.count_a_change(account)
    return account


ActingMember = Annotated[Account, Depends(_acting_member)]


async def _asker(request: Request, account: Anyone) -> Visitor:
    return Visitor("", account.identity if account else "", address=address_of(request))


Asker = Annotated[Visitor, Depends(_asker)]


async def _rationed(asker: Asker, hall: TheHall) -> AsyncIterator[None]:
    async with hall.rations.turn(asker):
        yield


# The dependencies of a route whose answer takes long to work out.
COSTLY = (Depends(_rationed, scope="function"),)


async def director(account: Member) -> Account:
    if account.role != "director":
        raise RefusedError("not_director", "Only a director can do that.")
    return account


Director = Annotated[Account, Depends(director)]


async def _audited(request: Request, account: Director, hall: TheHall) -> AsyncIterator[Account]:
    """Logs the request under its route's name, once it has succeeded and before it is answered."""
    details: dict[str, Any] = dict(request.query_params)
    yield account
    route = request.scope["route"]
    if route.body_field:  # A class list is no JSON, whatever its sender calls it.
        details |= await request.json()
    subject = next(iter(request.path_params.values()), None) or details.pop("name", "")
    action = route.name.replace("_", " ")
    await hall.services.database.write(hall_store.audit, account.name, action, str(subject), details)


ActingDirector = Annotated[Account, Depends(_audited, scope="function")]


async def _tournament(tournament: Text) -> str:
    return slug(tournament) or tournament


TournamentId = Annotated[str, Depends(_tournament)]
