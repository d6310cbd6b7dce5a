"""Routes for one's own account."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response

from crosstable.errors import RefusedError
from crosstable.server.api.access import (
    ActingMember,
    Anyone,
    Body,
    Member,
    Text,
    TheHall,
    address_of,
    cookie_name,
    login_secret,
    logout_cookie,
)
from crosstable.server.people.accounts import LOGIN_SECONDS
from crosstable.server.people.passwords import Caller, device_cookie_of
from crosstable.store import accounts
from crosstable.store.accounts import Account

DEVICE_COOKIE_SECONDS = 365 * 86_400

router = APIRouter(prefix="/api", tags=["accounts"])


class NewPassword(Body):
    password: Text
    old_password: Text = ""


class PasswordCheck(Body):
    password: Text


class Login(Body):
    name: Text
    password: Text


class Setup(Login):
    secret: Text


class NewToken(Body):
    label: Text = ""


def _device_cookie_name(request: Request) -> str:
    return f"{cookie_name(request)}-known"


def _caller(request: Request) -> Caller:
    return Caller(address_of(request), request.cookies.get(_device_cookie_name(request)))


def _set_cookie(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=secure)


def logged_in(request: Request, response: Response, account: Account, secret: str) -> dict[str, Any]:
    """A browser keeps the cookie; a program sends the token as a bearer."""
    _set_cookie(request, response, cookie_name(request), secret, LOGIN_SECONDS)
    if logout_cookie(request) in request.cookies:
        _set_cookie(request, response, logout_cookie(request), "", 0)
    if device_cookie := device_cookie_of(account):
        _set_cookie(request, response, _device_cookie_name(request), device_cookie, DEVICE_COOKIE_SECONDS)
    return {"name": account.name, "role": account.role, "token": secret}


@router.post("/register")
async def register(form: Login, hall: TheHall, request: Request, response: Response) -> dict[str, Any]:
    if not hall.admissions.policy.registration_open:
        raise RefusedError("registration_closed", "Registration is closed; ask the director for a login.")
    login = await hall.accounts.register(form.name, form.password, _caller(request))
    return logged_in(request, response, *login)


@router.post("/login")
async def log_in(form: Login, hall: TheHall, request: Request, response: Response) -> dict[str, Any]:
    login = await hall.accounts.log_in(form.name, form.password, _caller(request))
    return logged_in(request, response, *login)


@router.post("/setup")
async def become_director(form: Setup, hall: TheHall, request: Request, response: Response) -> dict[str, Any]:
    account, secret = await hall.accounts.become_director(form.secret, form.name, form.password)
    await hall.admissions.tell_of_a_change()
    return logged_in(request, response, account, secret)


@router.post("/logout", status_code=204)
async def log_out(account: Anyone, hall: TheHall, request: Request, response: Response) -> None:
    if account and (secret := login_secret(request)):
        await hall.accounts.log_out(secret)
    _set_cookie(request, response, cookie_name(request), "", 0)


@router.get("/account")
async def show_account(account: Member) -> dict[str, Any]:
    return {"name": account.name, "role": account.role}


@router.post("/account/password")
async def change_password(
    form: NewPassword, account: ActingMember, hall: TheHall, request: Request, response: Response
) -> dict[str, Any]:
    login = await hall.accounts.change_password(account, form.old_password, form.password, _caller(request))
    return logged_in(request, response, *login)


@router.post("/account/erase", status_code=204)
async def erase_own_account(
    form: PasswordCheck, account: ActingMember, hall: TheHall, request: Request, response: Response
) -> None:
    await hall.accounts.delete(account, form.password, _caller(request))
    for cookie in (cookie_name(request), _device_cookie_name(request)):
        _set_cookie(request, response, cookie, "", 0)


@router.get("/tokens")
async def list_tokens(account: Member, hall: TheHall) -> list[dict[str, Any]]:
    return [token._asdict() for token in await hall.services.database.read(accounts.bot_tokens, account)]


@router.post("/tokens")
async def create_token(form: NewToken, account: ActingMember, hall: TheHall) -> dict[str, str]:
    return {"token": await hall.accounts.create_token(account, form.label.strip())}


@router.delete("/tokens/{token}", status_code=204)
async def revoke_token(
    token: Annotated[int, Path(ge=1, lt=2**31)], account: ActingMember, hall: TheHall
) -> None:
    if not await hall.accounts.revoke(
        "This bot's token was revoked.", id=token, account_id=account.id, purpose="bot"
    ):
        raise RefusedError("not_found", "You have no such token.")
