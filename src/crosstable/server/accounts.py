"""Registering, logging in and out, bot tokens, and the one-time link that makes a director."""

import re
import time

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.players.house import HOUSE_PLAYERS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol.names import clean_name, name_key
from crosstable.server import letters
from crosstable.server.letters import Dismiss
from crosstable.server.passwords import Passwords
from crosstable.server.services import Services
from crosstable.store import hall, users
from crosstable.store.users import Purpose, User
from crosstable.text import counted

LOGIN_SECONDS = 30 * 86_400
SETUP_SECONDS = 86_400
MAX_BOT_TOKENS = 20


def own_name(typed: str) -> str:
    """The name, tidied. Raises RefusedError for one that could pass for a house bot's."""
    name = clean_name(typed)
    if re.sub(r"\d+$", "", name_key(name)) in (*HOUSE_PLAYERS, *HOUSE_TRUCKERS):
        raise RefusedError("name_taken", f"The name {name} belongs to a house bot.")
    return name


def guest_name(typed: str, kind: str) -> str:
    """`crosstable connect greedy` may keep its name: it is labelled a bot, never a house bot."""
    return clean_name(typed) if kind == "bot" else own_name(typed)


def kick_message(reason: str | None, until: float | None) -> str:
    minutes = None if until is None else max(1, round((until - time.time()) / 60))
    how_long = "" if minutes is None else f" for {counted(minutes, 'minute')}"
    return f"The director has removed you from this hall{how_long}{f': {reason}' if reason else '.'}"


def admitted(user: User) -> User:
    if user.is_kicked:
        raise RefusedError("kicked", kick_message(user.kick_reason, user.kicked_until))
    return user


def issue_setup_link(connection: Connection) -> str:
    """The path of a page that makes a director. Earlier such links stop working."""
    users.revoke(connection, purpose="setup")
    return f"/setup/{users.issue(connection, 'setup', None, lifetime=SETUP_SECONDS)}"


class Accounts:
    """Methods that log someone in return the user and the secret of the new login."""

    def __init__(self, services: Services) -> None:
        self.passwords = Passwords()
        self._database = services.database
        self._postmaster = services.postmaster

    async def holder(self, purpose: Purpose, secret: str | None) -> User | None:
        return await self._database.read(users.holder, purpose, secret) if secret else None

    async def register(self, name: str, password: str) -> tuple[User, str]:
        name, hashed = own_name(name), await self.passwords.hash(password)
        return await self._log_in(await self._database.write(users.add, name, "player", password_hash=hashed))

    async def log_in(self, name: str, password: str) -> tuple[User, str]:
        """The code on a login slip serves as a password too."""
        user = await self._database.read(users.named, name)
        if user and (
            user == await self._slip_holder(password)
            or (user.password_hash and await self.passwords.match(user.password_hash, password))
        ):
            return await self._log_in(user)
        raise RefusedError("wrong_login", "The name or the password is wrong.")

    async def log_in_by_slip(self, code: str) -> tuple[User, str]:
        if user := await self._slip_holder(code):
            return await self._log_in(user)
        raise RefusedError("wrong_login", "This login slip is not valid; ask the director for a new one.")

    async def log_out(self, login: str) -> None:
        await self.revoke("You have logged out.", digest=users.digest(login))

    async def become_director(self, secret: str, name: str, password: str) -> tuple[User, str]:
        """An account of that name, if there is one, gets the password and is readmitted."""
        name, hashed = own_name(name), await self.passwords.hash(password)

        def make(connection: Connection) -> tuple[User, list[str]]:
            if not users.is_valid(connection, "setup", secret):
                raise RefusedError("link_used", "This link has been used, or has expired.")
            users.revoke(connection, purpose="setup")
            user = users.named(connection, name) or users.add(connection, name, "director")
            users.change(connection, user, role="director", password_hash=hashed, kick_reason=None)
            hall.audit(connection, user.name, "become director", user.name, {})
            # Whoever had the account before must not become a director with it.
            return users.get(connection, name), users.revoke(connection, user_id=user.id)

        user, revoked = await self._database.write(make)
        self._dismiss(revoked, "This account's password was reset.")
        return await self._log_in(user)

    async def change_password(self, user: User, password: str) -> tuple[User, str]:
        """Every other login and slip of the account stops working."""
        await self._database.write(users.change, user, password_hash=await self.passwords.hash(password))
        for purpose in ("login", "slip"):
            await self.revoke("The password was changed; log in again.", user_id=user.id, purpose=purpose)
        return await self._log_in(user)

    async def create_token(self, user: User, label: str) -> str:
        def create(connection: Connection) -> str:
            if len(users.bot_tokens(connection, user)) >= MAX_BOT_TOKENS:
                raise RefusedError(
                    "too_many", f"An account can have {MAX_BOT_TOKENS} tokens; revoke one first."
                )
            return users.issue(connection, "bot", user, label)

        return await self._database.write(create)

    async def revoke(self, why: str, **columns: object) -> int:
        """Deletes and counts the credentials with these values, and closes their connections."""
        revoked = await self._database.write(users.revoke, **columns)
        self._dismiss(revoked, why)
        return len(revoked)

    def _dismiss(self, digests: list[str], why: str) -> None:
        for digest in digests:
            self._postmaster.forward_to_all(letters.connections_of(digest), Dismiss("revoked", why))

    async def _slip_holder(self, typed: str) -> User | None:
        return await self.holder("slip", re.sub(r"[\s-]", "", typed.lower()))

    async def _log_in(self, user: User) -> tuple[User, str]:
        return user, await self._database.write(users.issue, "login", admitted(user), lifetime=LOGIN_SECONDS)
