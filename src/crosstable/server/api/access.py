"""What routes are handed: the hall, and who is asking."""

from collections.abc import AsyncIterator
from math import isfinite
from typing import Annotated, Any

from fastapi import Depends, Path, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator
from starlette.requests import HTTPConnection, Request

from crosstable.errors import RefusedError
from crosstable.server.hall import Hall
from crosstable.server.hosting.finding import tournament_id
from crosstable.server.letters import Visitor
from crosstable.server.people.accounts import admitted, kick_message
from crosstable.server.people.lookup import identify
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


def logout_cookie(connection: HTTPConnection) -> str:
    """A page sets it on logging out, in case the server cannot be told just then."""
    return f"{cookie_name(connection)}-out"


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
    account = await hall.accounts.holder("login", secret := login_secret(request))
    if account and secret and logout_cookie(request) in request.cookies:
        await hall.accounts.log_out(secret)
        account = None
    # To a page, someone who is kicked is a stranger: a director's must show no real names.
    request.state.account = None if account and account.is_kicked else account
    if account and account.is_kicked:
        request.state.why_out = kick_message(account.kick_reason, account.kicked_until)
    return account


Anyone = Annotated[Account | None, Depends(anyone)]


# It only declares the login in OpenAPI: `login_secret` reads it, from the cookie too.
BEARER = HTTPBearer(scheme_name="login", description="The `token` from POST /api/login.", auto_error=False)


async def _member(account: Anyone, _: Annotated[object, Depends(BEARER)]) -> Account:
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


async def _cost_limited(asker: Asker, hall: TheHall) -> AsyncIterator[None]:
    async with hall.cost_limiter.turn(asker):
        yield


# The dependencies of a route whose answer takes long to work out.
COSTLY = (Depends(_cost_limited, scope="function"),)


async def director(account: Member) -> Account:
    if account.role != "director":
        raise RefusedError("not_director", "Only a director can do that.")
    return account


Director = Annotated[Account, Depends(director)]


class Person(Body):
    name: Text = Field(description="A name in the hall, a real name or a student ID.")
    exact: bool = Field(False, description="Take `name` only as a name in the hall.")


async def named_student(
    account: Member, hall: TheHall, name: Text | None = None, exact: bool = False
) -> Account:
    """Oneself, or for a director whoever has that `name`."""
    if not name:
        return account
    await director(account)
    return await hall.services.database.read(identify, name, exact)


TheStudent = Annotated[Account, Depends(named_student)]


async def _tournament(tournament: Annotated[Text, Path(description="Its id or name.")], hall: TheHall) -> str:
    return await tournament_id(hall.services, tournament)


TournamentId = Annotated[str, Depends(_tournament)]
