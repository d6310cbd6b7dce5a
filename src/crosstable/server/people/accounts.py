"""Registering, logging in and out, bot tokens, and the one-time link that makes a director."""

import re
import time
from contextlib import suppress

from sqlalchemy import Connection

from crosstable.errors import RefusedError
from crosstable.server import letters
from crosstable.server.letters import Dismiss
from crosstable.server.limits.throttles import Rate
from crosstable.server.people.erasure import Eraser
from crosstable.server.people.passwords import Caller, Passwords, strong
from crosstable.server.people.reserved_names import directors_name, own_name
from crosstable.server.services import Services
from crosstable.store import accounts, hall
from crosstable.store.accounts import Account, Purpose
from crosstable.store.database import StoreError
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


def admitted(account: Account) -> Account:
    if account.is_kicked:
        raise RefusedError("kicked", kick_message(account.kick_reason, account.kicked_until))
    return account


def issue_setup_link(connection: Connection) -> str:
    """The path of a page that makes a director. Earlier such links stop working."""
    accounts.revoke(connection, purpose="setup")
    return f"/setup/{accounts.issue(connection, 'setup', None, lifetime=SETUP_SECONDS)}"


def require_setup_link(connection: Connection, secret: str) -> None:
    if not accounts.is_valid(connection, "setup", secret):
        raise RefusedError("link_used", "This link has been used, or has expired.")


class Accounts:
    """The service that registers people, logs them in and issues their tokens.

    Methods that log someone in return the account and the secret of the new login.

    What a stranger can get wrong is found by a read, since a write that fails splits the commit that it
    shares with moves.
    """

    def __init__(self, services: Services) -> None:
        self.passwords = Passwords(services)
        self.eraser = Eraser(services)
        self._services = services
        self._database = services.database
        self._postmaster = services.postmaster

    async def keep_purging(self) -> None:
        """Now and from now on: finishes erasures, and deletes expired credentials with their connections."""
        clock = self._services.clock.wall
        clock.call_at(clock.now() + PURGE_SECONDS, lambda: self._services.spawn(self.keep_purging()))
        self._services.spawn(self.eraser.catch_up())
        with suppress(StoreError):  # They are refused all the same, and go the next time.
            if await self._database.read(accounts.any_expired):
                self._dismiss(await self._database.write(accounts.purge), "Your login has expired.")

    async def holder(self, purpose: Purpose, secret: str | None) -> Account | None:
        return await self._database.read(accounts.holder, purpose, secret) if secret else None

    async def register(self, name: str, password: str, caller: Caller) -> tuple[Account, str]:
        name, password = own_name(name), strong(password)
        await self._database.read(accounts.require_free, name)
        await REGISTRATIONS.spend(self._services.throttles, caller.address, self._services.clock.wall.now())
        hashed = await self.passwords.hash(password)
        return await self._log_in(
            await self._database.write(accounts.add, name, "player", password_hash=hashed)
        )

    async def log_in(self, name: str, password: str, caller: Caller) -> tuple[Account, str]:
        # Names are public, so one that is unknown costs no hash.
        account = await self._database.read(accounts.named, name)
        if account and await self._proves(account, password, caller):
            return await self._log_in(account)
        raise RefusedError("wrong_login", "The name or the password is wrong.")

    async def log_in_by_slip(self, code: str, logged_in: Account | None) -> tuple[Account, str]:
        account = await self._slip_holder(code)
        if account is None:
            raise RefusedError("wrong_login", "This login slip is not valid; ask the director for a new one.")
        if logged_in and logged_in.id != account.id:
            message = f"This slip is for {account.name}, but you are {logged_in.name}; log out to use it."
            raise RefusedError("other_account", message)
        return await self._log_in(account)

    async def log_out(self, login: str) -> None:
        await self.revoke("You have logged out.", digest=accounts.digest(login))

    async def become_director(self, secret: str, name: str, password: str) -> tuple[Account, str]:
        """An account of that name, if there is one, gets the password and is readmitted."""
        await self._database.read(require_setup_link, secret)
        name, hashed = directors_name(name), await self.passwords.hash(strong(password))

        def make(connection: Connection) -> tuple[Account, list[str]]:
            require_setup_link(connection, secret)
            if not accounts.revoke(connection, purpose="setup"):  # Another node has just used it.
                require_setup_link(connection, secret)
            account = accounts.named(connection, name) or accounts.add(connection, name, "director")
            accounts.change(connection, account, role="director", password_hash=hashed, kick_reason=None)
            hall.audit(connection, account.name, "become director", account.name, {})
            # Whoever had the account before must not become a director with it.
            return accounts.get(connection, name), accounts.revoke(connection, account_id=account.id)

        account, revoked = await self._database.write(make)
        self._dismiss(revoked, "This account's password was reset.")
        return await self._log_in(account)

    async def change_password(
        self, account: Account, old: str, new: str, caller: Caller
    ) -> tuple[Account, str]:
        """Every other login and slip of the account stops working."""
        new = strong(new)
        if account.password_hash and not (old and await self._proves(account, old, caller)):
            raise RefusedError("old_password", "Give your current password, or the one on your login slip.")
        await self._database.write(accounts.change, account, password_hash=await self.passwords.hash(new))
        for purpose in ("login", "slip"):
            await self.revoke(
                "The password was changed; log in again.", account_id=account.id, purpose=purpose
            )
        return await self._log_in(await self._database.read(accounts.get, account.name))

    async def delete(self, account: Account, password: str, caller: Caller) -> None:
        """Erases one's own account. The next person at a shared computer does not have the password."""
        if not await self._proves(account, password, caller):
            raise RefusedError("old_password", "Give your password, or the one on your login slip.")
        await self.eraser.erase_own(account)

    async def create_token(self, account: Account, label: str) -> str:
        def create(connection: Connection) -> str | None:
            has_room = len(accounts.bot_tokens(connection, account)) < MAX_BOT_TOKENS
            return accounts.issue(connection, "bot", account, label) if has_room else None

        if token := await self._database.write(create):
            return token
        raise RefusedError("too_many", f"An account can have {MAX_BOT_TOKENS} tokens; revoke one first.")

    async def revoke(self, why: str, **columns: object) -> int:
        """Deletes and counts the credentials with these values, and closes their connections."""
        revoked = await self._database.write(accounts.revoke, **columns)
        self._dismiss(revoked, why)
        return len(revoked)

    def _dismiss(self, digests: list[str], why: str) -> None:
        for digest in digests:
            self._postmaster.forward_to_all(letters.connections_of(digest), Dismiss("revoked", why))

    async def _proves(self, account: Account, password: str, caller: Caller) -> bool:
        """The code on a login slip serves as a password. It cannot be guessed, so it is never held up."""
        if account == await self._slip_holder(password):
            return True
        # The password may have been reset, or its owner kicked, while this try waited.
        matches = await self.passwords.match(account, password, caller)
        return matches and account == await self._database.read(accounts.get, account.name)

    async def _slip_holder(self, typed: str) -> Account | None:
        return await self.holder("slip", re.sub(r"[\s-]", "", typed.lower()))

    async def _log_in(self, account: Account) -> tuple[Account, str]:
        def issue(connection: Connection) -> tuple[str, list[str]]:
            secret = accounts.issue(connection, "login", account, lifetime=LOGIN_SECONDS)
            return secret, accounts.revoke_old_logins(connection, account, keep=MAX_LOGINS)

        await self.count_a_change(admitted(account))
        secret, revoked = await self._database.write(issue)
        self._dismiss(revoked, f"This account has logged in {MAX_LOGINS} times since; log in again.")
        return account, secret

    async def count_a_change(self, account: Account) -> None:
        """Each costs a commit. Raises TooOftenError."""
        if account.role != "director":
            await CHANGES.spend(self._services.throttles, account.identity, self._services.clock.wall.now())
