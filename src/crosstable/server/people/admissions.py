"""Who a new connection is, whether it may come in, and who is in."""

import secrets
from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict

from crosstable.errors import RefusedError
from crosstable.protocol.messages import Hello
from crosstable.protocol.names import likeness
from crosstable.server import letters
from crosstable.server.actor import Actor
from crosstable.server.letters import Dismiss, Reread, Visitor, WhoIsIn
from crosstable.server.people.accounts import Accounts, admitted, kick_message
from crosstable.server.people.reserved_names import guest_name
from crosstable.server.postmaster import Memberships
from crosstable.server.services import Services
from crosstable.store import accounts, guests, hall

_BAD_TOKEN = "This bot token is not valid; copy the one on your login slip, or make one on the Account page."
_NO_GUESTS = "This hall is closed to guests; log in, or give a bot token."


def guest_identity(key: str, name: str) -> str:
    return f"guest:{accounts.digest(f'{key} {likeness(name)}')[:24]}"


class Policy(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    registration_open: bool = True
    guests_allowed: bool = True


@dataclass(frozen=True)
class Admission:
    """A connection's identity, once it is let in.

    `lists` are those through which the connection can be dismissed.
    """

    visitor: Visitor
    lists: tuple[str, ...] = ()
    guest_key: str | None = None


class Admissions(Actor):
    """The actor that identifies each new connection, and knows who is connected."""

    def __init__(self, services: Services, accounts: Accounts) -> None:
        super().__init__(services, letters.admissions_of(services.postmaster.node))
        self.policy = Policy()
        self.inside: dict[str, Visitor] = {}
        self._accounts = accounts

    async def handle(self, message: object, sender: Visitor) -> object:
        match message:
            case Reread():
                await self.reload()
            case WhoIsIn(None):
                return [vars(each) for each in self.inside.values()]
            case WhoIsIn(str() as name):
                wanted, guests = likeness(name), (each for each in self.inside.values() if each.is_guest)
                return [vars(each) for each in guests if likeness(each.name) == wanted]
        return None

    async def reload(self) -> None:
        database = self.services.database
        self.policy = Policy(**await database.read(hall.settings))
        self.services.directors = {each.identity for each in await database.read(accounts.directors)}

    async def tell_of_a_change(self) -> None:
        """Returns once every node goes by the stored policy and the stored list of directors."""
        await self.services.ask_every_node(letters.admissions_of, Reread())

    async def change_policy(self, changes: Policy) -> None:
        await self.services.database.write(hall.change_settings, changes.model_dump(exclude_unset=True))
        await self.tell_of_a_change()
        if not self.policy.guests_allowed:
            self.postmaster.forward_to_all(letters.GUESTS, Dismiss("kicked", _NO_GUESTS))

    async def visitors(self, guests_named: str | None = None) -> list[Visitor]:
        """Those of every node."""
        by_node = await self.services.ask_every_node(letters.admissions_of, WhoIsIn(guests_named))
        return [Visitor(**each) for visitors in by_node for each in visitors]

    async def admit(
        self, stranger: Visitor, hello: Hello, login: str | None, lists: Memberships
    ) -> Admission:
        admission = await self._identify(stranger, hello, login)
        for list_name in (letters.CONNECTIONS, *admission.lists):
            lists.join(list_name)
        if admission.visitor.has_account:
            # A kick or a revocation during the first look has found the connection on no list.
            await self._identify(stranger, hello, login)
        self.inside[stranger.nickname] = admission.visitor
        return admission

    async def _identify(self, stranger: Visitor, hello: Hello, login: str | None) -> Admission:
        secret = login if hello.token is None else hello.token.strip()
        account = await self._accounts.holder("login" if hello.token is None else "bot", secret)
        if account and secret:
            kind = hello.kind if hello.token is not None else "bot" if hello.as_bot else "person"
            visitor = replace(
                stranger,
                identity=account.identity,
                name=admitted(account).name,
                kind="house" if account.role == "house" else kind,
            )
            return Admission(
                visitor, tuple(map(letters.connections_of, (account.identity, accounts.digest(secret))))
            )
        if hello.token is not None:
            raise RefusedError("bad_token", _BAD_TOKEN)
        return Admission(stranger) if hello.name is None else await self._admit_guest(stranger, hello)

    async def _admit_guest(self, stranger: Visitor, hello: Hello) -> Admission:
        database, name = self.services.database, guest_name(hello.name or "", hello.kind)
        if await database.read(accounts.named, name):
            raise RefusedError(
                "name_taken", f"The name {name} belongs to an account; log in, or choose another."
            )
        if kick := await database.read(guests.kick_in_force, name):
            raise RefusedError("kicked", kick_message(kick.reason, kick.until))
        if not self.policy.guests_allowed:
            raise RefusedError("no_guests", _NO_GUESTS)
        # Two of the very same name are told apart by a number when they meet.
        if twins := [each.name for each in await self.visitors(name) if each.name != name]:
            raise RefusedError("name_taken", f"A guest is already called {twins[0]}; choose another name.")
        neighbours = sum(each.is_guest and each.address == stranger.address for each in self.inside.values())
        if neighbours >= self.services.tuning.guests_at_an_address:
            message = f"Your address already has {neighbours} guests here; log in, or give a bot token."
            raise RefusedError("too_many", message)
        key = hello.guest_key or secrets.token_hex(16)
        identity = guest_identity(key, name)
        lists = (letters.GUESTS, letters.connections_of(identity))
        return Admission(replace(stranger, identity=identity, name=name, kind=hello.kind), lists, key)
