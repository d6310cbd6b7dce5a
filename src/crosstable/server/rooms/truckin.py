"""A room for Truckin': any number come and go, and its creator or a director says when a game begins."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Self

from crosstable.errors import RefusedError
from crosstable.games.game import GameSpec
from crosstable.games.registry import TRUCKIN
from crosstable.games.truckin.figures import BANDIT_NAMES
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.protocol import messages
from crosstable.protocol.messages import Seated, Seek, TruckinRoomRequest, TruckinRoomStatus
from crosstable.protocol.names import clean_name, likeness
from crosstable.referee.events import Started
from crosstable.server import letters
from crosstable.server.letters import Cancel, Hold, Join, Pace, Remove, Visitor, player_key
from crosstable.server.people.reserved_names import guest_name
from crosstable.server.rooms.quotas import TRUCKIN_ROOMS, count_orders
from crosstable.server.rooms.roads import Road
from crosstable.server.rooms.room import Member, Room, new_match_id
from crosstable.server.services import Services
from crosstable.server.tables.attendance import Presence
from crosstable.server.tables.fixture import Fixture
from crosstable.server.tables.house import house_entrant
from crosstable.server.tables.table import Table
from crosstable.store import accounts
from crosstable.tournaments.settings import TRUCKIN_PACE_SECONDS, Settings

# As a creator, it puts every visitor in charge. The demo has no director to ask.
ANYONE = "anyone"
# Beginning a game counts as one more order for each so many of its ticks.
TICKS_TO_AN_ORDER = 50


class TruckinRoom(Room):
    """`creator` is an identity. `road` is that of the game being played, or else of the next or the last."""

    quota = TRUCKIN_ROOMS

    def __init__(
        self, services: Services, code: str, creator: str, road: Road, members: Sequence[Member] = ()
    ) -> None:
        super().__init__(services, code, TRUCKIN, members)
        self.creator, self.road = creator, road
        self._pace_seconds = TRUCKIN_PACE_SECONDS

    @classmethod
    def restored(
        cls, services: Services, code: str, setup: dict[str, Any], spec: GameSpec, members: Sequence[Member]
    ) -> Self:
        room = cls(services, code, setup["creator"], Road.of(spec, setup["choices"]), members)
        room._pace_seconds = setup["pace_seconds"]
        return room

    @property
    def is_idle(self) -> bool:
        """Even while playing: a game that is paused, or slow and among house truckers, need never end."""
        return not self.visitors

    def close(self) -> None:
        self._tell_table(Cancel())

    def enter(self, visitor: Visitor, seek: Seek) -> None:
        self.visitors[visitor.nickname] = visitor
        # One token may run bots in several processes, so a bot takes its seat back by name instead.
        for member in self.members if visitor.kind == "person" else ():
            if player_key(member.entrant) == player_key(visitor):
                self.take_over(member, visitor.nickname)
        if self.match:
            self._seat(visitor.nickname)
        else:
            self.postmaster.forward_to(visitor.nickname, self.road.announcement())

    def continue_game(self, match: str, started: Started) -> None:
        self._open_table(match, started.game, len(started.seats), "returning")

    def tell(self, nicknames: Collection[str]) -> None:
        for nickname in nicknames:
            members = [each.describe() | {"yours": each.nickname == nickname} for each in self.members]
            in_charge = self._is_in_charge(self.visitors[nickname])
            status = TruckinRoomStatus(
                self.code, self.playing, members, in_charge, self.road.choices, self._pace_seconds
            )
            self.postmaster.forward_to(nickname, status)

    async def obey(self, request: TruckinRoomRequest, sender: Visitor) -> None:
        match request:
            case messages.AddPlayerRequest(name, None):
                await self._add_own(sender, name)
            case messages.RemovePlayerRequest(name):
                self._remove(sender, name)
            case _ if not self._is_in_charge(sender):
                raise RefusedError("not_in_charge", "Only the room's creator or a director can do that.")
            case messages.AddPlayerRequest(house=str() as house):
                names = {member.entrant.name for member in self.members}
                bots = (house_entrant(house, n if n > 1 else None, HOUSE_TRUCKERS) for n in count(1))
                await self._admit(Member(next(bot for bot in bots if bot.name not in names)))
            case messages.NewGameRequest():
                self._lay(Road.asked_for(request))
            case messages.ReUseGameRequest():
                self._lay(self.road.again())
            case messages.BeginGameRequest():
                await self._begin(sender)
            case messages.PaceRequest(seconds, paused):
                if seconds is not None:
                    self._pace_seconds = seconds
                    self._tell_table(Pace(seconds))
                if paused is not None:
                    self._tell_table(Hold(paused))

    def _is_in_charge(self, visitor: Visitor) -> bool:
        return self.creator in (ANYONE, visitor.identity) or visitor.identity in self.services.directors

    def _named(self, name: str) -> Member | None:
        return next((each for each in self.members if likeness(each.entrant.name) == likeness(name)), None)

    async def _add_own(self, sender: Visitor, typed: str | None) -> None:
        if not sender.identity:
            raise RefusedError("no_name", "To play, give a name or log in.")
        asked = sender.name if typed is None else clean_name(typed)
        name = asked if asked == sender.name else guest_name(asked, sender.kind)
        owner = await self.services.database.read(accounts.named, name)
        if owner and owner.identity != sender.identity:
            raise RefusedError("name_conflict", f"The name {name} belongs to an account; choose another.")
        member = self._named(name)
        if member and player_key(member.entrant) == player_key(sender):
            self.take_over(member, sender.nickname)
        else:
            member = Member(replace(sender.entrant, name=name), sender.nickname)
            await self._admit(member)
        member.asked_as = asked
        if self.playing:
            self._seat(sender.nickname, [member])

    async def _admit(self, newcomer: Member) -> None:
        if not self.playing:
            self.members = [member for member in self.members if member.present]
        if self._named(newcomer.entrant.name) or likeness(newcomer.entrant.name) in map(
            likeness, BANDIT_NAMES
        ):
            message = f"The name {newcomer.entrant.name} is taken in this room; choose another."
            raise RefusedError("name_conflict", message)
        if self.match and self.postmaster.knows(table := letters.table_of(self.match)):
            newcomer.seat = await self.postmaster.ask(table, Join(newcomer.entrant))
        elif len(self.members) >= self.road.seats:
            raise RefusedError("room_full", "Every seat in this room is taken.")
        self.members.append(newcomer)

    def _remove(self, sender: Visitor, name: str | None) -> None:
        member = self._named(sender.name if name is None else name)
        if member is None or not (member.nickname == sender.nickname or self._is_in_charge(sender)):
            raise RefusedError("not_yours", "You have no player of that name in this room.")
        self.members.remove(member)
        if member.seat is not None:
            self._tell_table(Remove(member.entrant.identity, "exited", member.seat))

    def _lay(self, road: Road) -> None:
        self._tell_table(Cancel())
        self.road, self.match, self.playing = road, None, False
        for member in self.members:
            member.seat = None
        announcement = road.announcement()
        for nickname in self.visitors:
            self.postmaster.forward_to(nickname, announcement)

    async def _begin(self, sender: Visitor) -> None:
        if self.playing:
            raise RefusedError("still_playing", "A game is being played; ask for a new one first.")
        present = [member for member in self.members if member.present]
        if not present:
            raise RefusedError("too_few_players", "Add a player or a house trucker first.")
        road = self.road.next() if self.match else self.road
        spec = road.spec_for(len(present))
        await count_orders(self.services, sender, road.ticks_for(len(present)) / TICKS_TO_AN_ORDER)
        if self.match:
            self._lay(road)
        self.members = present
        self._open_table(new_match_id(), spec, len(present), "seen")
        for nickname in self.visitors:
            self._seat(nickname)

    def _open_table(self, match: str, spec: GameSpec, starters: int, presence: Presence) -> None:
        """The table finds in the store those who joined a stored game after its start."""
        players = [member.entrant for member in self.members[:starters]]
        settings = Settings(pace_seconds=self._pace_seconds)
        setup = {"creator": self.creator, "choices": self.road.choices, "pace_seconds": self._pace_seconds}
        known = [presence] * len(players)
        Table(
            self.services,
            Fixture(match, spec, None, players, known, settings, room=self.code, room_setup=setup),
        )
        self.match, self.playing = match, True
        for seat, member in enumerate(self.members):
            member.seat = seat

    def _seat(self, nickname: str, members: Sequence[Member] | None = None) -> None:
        assert self.match is not None
        own = [
            each for each in members or self.members if each.nickname == nickname and each.seat is not None
        ]
        seated = [Seated(self.match, each.seat, True, each.asked_as or each.entrant.name) for each in own]
        for message in seated or [Seated(self.match, None, False)]:
            self.postmaster.forward_to(nickname, message)

    def _tell_table(self, message: object) -> None:
        if self.match and self.postmaster.knows(table := letters.table_of(self.match)):
            self.postmaster.forward_to(table, message)
