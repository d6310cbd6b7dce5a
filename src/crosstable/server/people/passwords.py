"""Hashing and checking passwords, off the event loop, at a pace that makes guessing slow."""

import asyncio
import secrets
from dataclasses import dataclass
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from crosstable.errors import RefusedError
from crosstable.server.limits.slow_work import SlowWork
from crosstable.server.limits.throttles import Rate
from crosstable.server.services import Services
from crosstable.store import accounts
from crosstable.store.accounts import Account

MIN_LENGTH = 8
MAX_WAITING = 256
TRIES = Rate("tries", 10, 3, "Too many passwords have been tried for this name, but a login slip still works")
# A try waits for its turn, so that a guesser must keep several waiting to take the owner's.
PATIENCE_SECONDS = 15
# How long a try sets back later ones in the line for hashing.
SETBACK_SECONDS = 600
MAX_SETBACK_SECONDS = 30 * SETBACK_SECONDS


@dataclass(frozen=True)
class Caller:
    """The source of a login attempt. A browser has a `device_cookie` from its last login."""

    address: str
    device_cookie: str | None = None


def device_cookie_of(account: Account) -> str | None:
    """Shows that a browser has logged in to the account. The hash's salt makes it unguessable."""
    return account.password_hash and accounts.digest(account.password_hash)


@cache
def _decoy(hasher: PasswordHasher) -> str:
    """Checked for an account with no password, so that the time taken does not show which those are."""
    return hasher.hash(secrets.token_hex(16))


class Passwords:
    """The service that hashes and checks passwords."""

    def __init__(self, services: Services) -> None:
        self.work = SlowWork("logging in", MAX_WAITING)
        self._throttles, self._clock = services.throttles, services.clock.wall
        self._hasher = services.tuning.password_hasher

    async def hash(self, password: str) -> str:
        """In the line it ranks as a second try, so that a flood of registrations delays no login."""
        return await self.work.run(lambda: self._hasher.hash(password), SETBACK_SECONDS)

    async def match(self, account: Account, password: str, caller: Caller) -> bool:
        """Tries count by account and address, but those of the account's own browsers count apart."""
        is_known = caller.device_cookie is not None and caller.device_cookie == device_cookie_of(account)
        who, now = f"{account.identity}/{'known' if is_known else caller.address}", self._clock.now()
        wait = await TRIES.spend(self._throttles, who, now, patience=PATIENCE_SECONDS)
        rank = await self._throttles.charge(f"setback/{who}", SETBACK_SECONDS, MAX_SETBACK_SECONDS, now)
        if wait:
            due = asyncio.Event()
            self._clock.call_at(now + wait, due.set)
            await due.wait()
        try:
            return await self.work.run(
                lambda: self._hasher.verify(account.password_hash or _decoy(self._hasher), password), rank
            )
        except VerificationError:
            return False


def strong(password: str) -> str:
    if len(password) < MIN_LENGTH:
        raise RefusedError("weak_password", f"A password needs at least {MIN_LENGTH} characters.")
    return password
