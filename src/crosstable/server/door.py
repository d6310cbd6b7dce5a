"""Who a new connection is, whether it may come in, and who is in."""

import secrets
import time
from dataclasses import dataclass

from pydantic import BaseModel, ConfigDict

from crosstable.errors import RefusedError
from crosstable.protocol.messages import Hello
from crosstable.protocol.names import name_key
from crosstable.server import letters
from crosstable.server.accounts import Accounts, admitted, guest_name, kick_message
from crosstable.server.letters import Dismiss, Visitor
from crosstable.server.postmaster import Memberships
from crosstable.server.services import Services
from crosstable.store import hall, users

_NO_GUESTS = "This hall is closed to guests; log in, or give a bot token."


class Policy(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    registration_open: bool = True
    guests_allowed: bool = True


@dataclass(frozen=True)
class Admission:
    """`lists` are those through which the connection can be dismissed."""

    visitor: Visitor
    lists: tuple[str, ...] = ()
    guest_key: str | None = None


class Door:
    def __init__(self, services: Services, accounts: Accounts) -> None:
        self.policy = Policy()
        self.inside: dict[str, Visitor] = {}
        # A guest has no account to mark, and can come back under another name anyway.
        self.kicked_guests: dict[str, tuple[str, float | None]] = {}
        self._services = services
        self._accounts = accounts

    async def open(self) -> None:
        self.policy = Policy(**await self._services.database.read(hall.settings))

    async def change_policy(self, changes: Policy) -> None:
        stated = changes.model_dump(exclude_unset=True)
        await self._services.database.write(hall.change_settings, stated)
        self.policy = self.policy.model_copy(update=stated)
        if not self.policy.guests_allowed:
            self._services.postmaster.forward_to_all(letters.GUESTS, Dismiss("kicked", _NO_GUESTS))

    def guests_named(self, name: str) -> list[Visitor]:
        return [
            each for each in self.inside.values() if each.is_guest and name_key(each.name) == name_key(name)
        ]

    async def admit(self, nickname: str, hello: Hello, login: str | None, lists: Memberships) -> Admission:
        admission = await self._identify(nickname, hello, login)
        for list_name in (letters.CONNECTIONS, *admission.lists):
            lists.join(list_name)
        if admission.visitor.has_account:
            # A kick or a revocation during the first look has found the connection on no list.
            await self._identify(nickname, hello, login)
        self.inside[nickname] = admission.visitor
        return admission

    async def _identify(self, nickname: str, hello: Hello, login: str | None) -> Admission:
        secret = login if hello.token is None else hello.token.strip()
        user = await self._accounts.holder("login" if hello.token is None else "bot", secret)
        if user and secret:
            if user.role == "director":
                self._services.directors.add(user.identity)
            kind = "person" if hello.token is None else hello.kind
            visitor = Visitor(
                nickname, user.identity, admitted(user).name, "house" if user.role == "house" else kind
            )
            return Admission(
                visitor, tuple(map(letters.connections_of, (user.identity, users.digest(secret))))
            )
        if hello.token is not None:
            raise RefusedError("bad_token", "This bot token is not valid; create one on the Account page.")
        return (
            Admission(Visitor(nickname)) if hello.name is None else await self._admit_guest(nickname, hello)
        )

    async def _admit_guest(self, nickname: str, hello: Hello) -> Admission:
        name = guest_name(hello.name or "", hello.kind)
        if await self._services.database.read(users.named, name):
            raise RefusedError(
                "name_taken", f"The name {name} belongs to an account; log in, or choose another."
            )
        if not self.policy.guests_allowed:
            raise RefusedError("no_guests", _NO_GUESTS)
        reason, until = self.kicked_guests.get(name_key(name), ("", 0))
        if until is None or time.time() < until:
            raise RefusedError("kicked", kick_message(reason, until))
        key = hello.guest_key or secrets.token_hex(16)
        identity = f"guest:{users.digest(f'{key} {name_key(name)}')[:24]}"
        lists = (letters.GUESTS, letters.connections_of(identity))
        return Admission(Visitor(nickname, identity, name, hello.kind), lists, key)
