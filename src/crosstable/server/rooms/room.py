"""A place outside tournaments where players meet, and play one game after another."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from crosstable.protocol.messages import Seek
from crosstable.referee.events import Started
from crosstable.server.letters import TAKEN_OVER, Visitor
from crosstable.server.rooms.quotas import Quota
from crosstable.server.services import Services
from crosstable.tournaments.events import Entrant


def new_room_code() -> str:
    """Six characters that cannot be misread when copied from a screen."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(6))


def new_match_id() -> str:
    return secrets.token_hex(6)


@dataclass(eq=False)
class Member:
    """`nickname` is that of their connection, and `seat` theirs in the latest match.

    `asked_as` is the name by which their client knows them, if they do not play under it.
    """

    entrant: Entrant
    nickname: str | None = None
    seat: int | None = None
    ready: bool = True
    asked_as: str | None = None

    @property
    def present(self) -> bool:
        return bool(self.nickname or self.entrant.house_bot)

    def describe(self) -> dict[str, object]:
        return {"name": self.entrant.name, "kind": self.entrant.kind, "present": self.present}


class Room(ABC):
    """The lobby owns it. `visitors` are the nicknames of all its connections, with a seat or without.

    While it is in use, it counts against the `quota` of its `keeper`.
    """

    quota: Quota

    def __init__(self, services: Services, code: str, game: str, members: Sequence[Member] = ()) -> None:
        self.services, self.postmaster = services, services.postmaster
        self.code, self.game = code, game
        self.members = list(members)
        self.visitors: dict[str, Visitor] = {}
        self.match: str | None = None
        self.playing = False
        self.keeper: Visitor | None = None

    @abstractmethod
    def enter(self, visitor: Visitor, seek: Seek) -> None: ...

    @abstractmethod
    def continue_game(self, match: str, started: Started) -> None:
        """Opens the table of a stored game, whose players are the members."""

    @abstractmethod
    def tell(self, nicknames: Collection[str]) -> None:
        """Sends how the room stands."""

    @property
    def is_idle(self) -> bool:
        return not (self.visitors or self.playing)

    def close(self) -> None:  # noqa: B027 (an idle room for two has no game to end)
        """The lobby forgets it."""

    def leave(self, nickname: str) -> None:
        self.visitors.pop(nickname, None)
        for member in self.members:
            if member.nickname == nickname:
                member.nickname = None

    def take_over(self, member: Member, nickname: str) -> None:
        if member.nickname and member.nickname != nickname:
            self.postmaster.forward_to(member.nickname, TAKEN_OVER)
            self.leave(member.nickname)
        member.nickname = nickname
