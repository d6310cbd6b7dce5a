"""Hashing and checking passwords, off the event loop."""

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from crosstable.errors import RefusedError
from crosstable.server.slow_work import SlowWork

MIN_LENGTH = 8
MAX_WAITING = 256


class Passwords:
    def __init__(self) -> None:
        self.work = SlowWork("logging in", MAX_WAITING)
        # OWASP's least settings for Argon2id.
        self._hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)

    async def hash(self, password: str) -> str:
        if len(password) < MIN_LENGTH:
            raise RefusedError("weak_password", f"A password needs at least {MIN_LENGTH} characters.")
        return await self.work.run(lambda: self._hasher.hash(password))

    async def match(self, hashed: str, password: str) -> bool:
        try:
            return await self.work.run(lambda: self._hasher.verify(hashed, password))
        except VerificationError:
            return False
