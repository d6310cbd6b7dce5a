"""Registering, logging in and out, bot tokens, and the one-time link that makes a director."""

import re
import time
from contextlib import suppress

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.server import letters
from crosstable.server.letters import Dismiss
from crosstable.server.limits.throttles import Rate
from crosstable.server.people.passwords import Caller, Passwords, strong
from crosstable.server.people.reserved_names import directors_name, own_name
from crosstable.server.services import Services
from crosstable.store import hall, users
from crosstable.store.database import StoreError
from crosstable.store.users import Purpose, User
from crosstable.text import counted

LOGIN_SECONDS = 30 * 86_400
SETUP_SECONDS = 86_400
PURGE_SECONDS = 60
MAX_LOGINS = 20
MAX_BOT_TOKENS = 20
REGISTRATIONS = Rate("registrations", 200, 60, "Too many accounts have been registered from your address")
CHANGES = Rate("changes", 100, 1, "This account has made too many changes")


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


def require_setup_link(connection: Connection, secret: str) -> None:
    if not users.is_valid(connection, "setup", secret):
        raise RefusedError("link_used", "This link has been used, or has expired.")


class Accounts:
    """Methods that log someone in return the user and the secret of the new login.

    What a stranger can get wrong is found by a read, since a write that fails splits the commit that it
    shares with moves.
    """

    def __init__(self, services: Services) -> None:
        self.passwords = Passwords(services)
        self._services = services
        self._database = services.database
        self._postmaster = services.postmaster

    async def keep_purging(self) -> None:
        """Deletes the credentials that have expired and closes their connections, now and from now on."""
        clock = self._services.clock.wall
        clock.call_at(clock.now() + PURGE_SECONDS, lambda: self._services.spawn(self.keep_purging()))
        with suppress(StoreError):  # They are refused all the same, and go the next time.
            if await self._database.read(users.any_expired):
                self._dismiss(await self._database.write(users.purge), "Your login has expired.")

    async def holder(self, purpose: Purpose, secret: str | None) -> User | None:
        return await self._database.read(users.holder, purpose, secret) if secret else None

    async def register(self, name: str, password: str, caller: Caller) -> tuple[User, str]:
        name, password = own_name(name), strong(password)
        await self._database.read(users.require_free, name)
        await REGISTRATIONS.spend(self._services.throttles, caller.address, self._services.clock.wall.now())
        hashed = await self.passwords.hash(password)
        return await self._log_in(await self._database.write(users.add, name, "player", password_hash=hashed))

    async def log_in(self, name: str, password: str, caller: Caller) -> tuple[User, str]:
        # Names are public, so one that is unknown costs no hash.
        user = await self._database.read(users.named, name)
        if user and await self._proves(user, password, caller):
            return await self._log_in(user)
        raise RefusedError("wrong_login", "The name or the password is wrong.")

    async def log_in_by_slip(self, code: str, logged_in: User | None) -> tuple[User, str]:
        user = await self._slip_holder(code)
        if user is None:
            raise RefusedError("wrong_login", "This login slip is not valid; ask the director for a new one.")
        if logged_in and logged_in.id != user.id:
            message = f"This slip is for {user.name}, but you are {logged_in.name}; log out to use it."
            raise RefusedError("other_account", message)
        return await self._log_in(user)

    async def log_out(self, login: str) -> None:
        await self.revoke("You have logged out.", digest=users.digest(login))

    async def become_director(self, secret: str, name: str, password: str) -> tuple[User, str]:
        """An account of that name, if there is one, gets the password and is readmitted."""
        await self._database.read(require_setup_link, secret)
        name, hashed = directors_name(name), await self.passwords.hash(strong(password))

        def make(connection: Connection) -> tuple[User, list[str]]:
            require_setup_link(connection, secret)
            if not users.revoke(connection, purpose="setup"):  # Another node has just used it.
                require_setup_link(connection, secret)
            user = users.named(connection, name) or users.add(connection, name, "director")
            users.change(connection, user, role="director", password_hash=hashed, kick_reason=None)
            hall.audit(connection, user.name, "become director", user.name, {})
            # Whoever had the account before must not become a director with it.
            return users.get(connection, name), users.revoke(connection, user_id=user.id)

        user, revoked = await self._database.write(make)
        self._dismiss(revoked, "This account's password was reset.")
        return await self._log_in(user)

    async def change_password(self, user: User, old: str, new: str, caller: Caller) -> tuple[User, str]:
        """Every other login and slip of the account stops working."""
        new = strong(new)
        if user.password_hash and not (old and await self._proves(user, old, caller)):
            raise RefusedError("old_password", "Give your current password, or the one on your login slip.")
        await self._database.write(users.change, user, password_hash=await self.passwords.hash(new))
        for purpose in ("login", "slip"):
            await self.revoke("The password was changed; log in again.", user_id=user.id, purpose=purpose)
        return await self._log_in(await self._database.read(users.get, user.name))

    async def create_token(self, user: User, label: str) -> str:
        def create(connection: Connection) -> str | None:
            has_room = len(users.bot_tokens(connection, user)) < MAX_BOT_TOKENS
            return users.issue(connection, "bot", user, label) if has_room else None

        if token := await self._database.write(create):
            return token
        raise RefusedError("too_many", f"An account can have {MAX_BOT_TOKENS} tokens; revoke one first.")

    async def revoke(self, why: str, **columns: object) -> int:
        """Deletes and counts the credentials with these values, and closes their connections."""
        revoked = await self._database.write(users.revoke, **columns)
        self._dismiss(revoked, why)
        return len(revoked)

    def _dismiss(self, digests: list[str], why: str) -> None:
        for digest in digests:
            self._postmaster.forward_to_all(letters.connections_of(digest), Dismiss("revoked", why))

    async def _proves(self, user: User, password: str, caller: Caller) -> bool:
        """The code on a login slip serves as a password. It cannot be guessed, so it is never held up."""
        if user == await self._slip_holder(password):
            return True
        # The password may have been reset, or its owner kicked, while this try waited.
        matches = await self.passwords.match(user, password, caller)
        return matches and user == await self._database.read(users.get, user.name)

    async def _slip_holder(self, typed: str) -> User | None:
        return await self.holder("slip", re.sub(r"[\s-]", "", typed.lower()))

    async def _log_in(self, user: User) -> tuple[User, str]:
        def issue(connection: Connection) -> tuple[str, list[str]]:
            secret = users.issue(connection, "login", user, lifetime=LOGIN_SECONDS)
            return secret, users.revoke_old_logins(connection, user, keep=MAX_LOGINS)

        await self.count_a_change(admitted(user))
        secret, revoked = await self._database.write(issue)
        self._dismiss(revoked, f"This account has logged in {MAX_LOGINS} times since; log in again.")
        return user, secret

    async def count_a_change(self, user: User) -> None:
        """Each costs a commit. Raises TooOftenError."""
        if user.role != "director":
            await CHANGES.spend(self._services.throttles, user.identity, self._services.clock.wall.now())
