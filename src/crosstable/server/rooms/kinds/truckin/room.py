"""A room for Truckin': any number come and go, and its creator or a director says when a game begins."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.spec import GameSpec
from crosstable.games.truckin.figures import BANDIT_NAMES
from crosstable.protocol import messages
from crosstable.protocol.messages import RoomRequest, Seek, TruckinRoomStatus
from crosstable.protocol.names import clean_name, likeness
from crosstable.server import letters
from crosstable.server.letters import Cancel, Hold, Join, Pace, Remove, Visitor, player_key
from crosstable.server.people.reserved_names import guest_name
from crosstable.server.rooms.kinds.truckin.roads import Road
from crosstable.server.rooms.quotas import TRUCKIN_ROOMS, VERSION_ROOMS, Quota, count_orders
from crosstable.server.rooms.room import ANYONE, Member, Room
from crosstable.store import accounts
from crosstable.tournaments.settings import TRUCKIN_PACE_SECONDS, Settings

# Beginning a game counts as one more order for each so many of its ticks.
TICKS_TO_AN_ORDER = 50


class TruckinRoom(Room):
    """A room for any number of truckers.

    `road` is that of the game being played, or else of the next or the last.
    """

    is_listed = True
    road: Road
    _pace_seconds = TRUCKIN_PACE_SECONDS

    def arrange(self, seek: Seek, visitor: Visitor) -> None:
        self.creator, self.road = visitor.identity, Road()

    def reserve(self, creator: str, settings: Mapping[str, Any]) -> None:
        self.creator, self.road = creator, Road(dict(settings))

    def has_settings(self, settings: Mapping[str, Any]) -> bool:
        """They are chosen by `new_game`, and a seek's count for nothing."""
        return True

    @property
    def quota(self) -> Quota:
        return VERSION_ROOMS if self.is_reserved else TRUCKIN_ROOMS

    def setup(self) -> dict[str, Any]:
        own = {"creator": self.creator, "pace_seconds": self._pace_seconds, "match": self.match}
        return self.road.setup() | own | {"game": self.key, "house": [*map(vars, self._house_bots)]}

    def restore(self, setup: dict[str, Any]) -> None:
        self.creator, self._pace_seconds = setup["creator"], setup["pace_seconds"]
        self.road, self.match = Road.from_setup(setup), setup["match"]

    def resume(self, match: str, spec: GameSpec, starters: int, setup: dict[str, Any]) -> None:
        self.creator, self._pace_seconds = setup["creator"], setup["pace_seconds"]
        self.road = Road.of(spec, setup["choices"])
        super().resume(match, spec, starters, setup)

    def hand_over(self, guest: str, visitor: Visitor) -> None:
        super().hand_over(guest, visitor)
        if self.creator == guest:
            self.creator = visitor.identity

    def seats_out(self, seats: Collection[int]) -> None:
        """A handed-in bot stays for the next game, as nobody could add it again."""
        self.members = [each for each in self.members if each.seat not in seats or each.entrant.version]

    def shut_out(self, is_barred: Callable[[str], bool]) -> None:
        """A barred creator's game ends, unless someone with an account is in it."""
        others = (each.has_account and each.identity != self.creator for each in self.visitors.values())
        if is_barred(self.creator) and not any(others):
            self._tell_table(Cancel())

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
                self._take_over(member, visitor.nickname)
        if self.match:
            self._seat(visitor.nickname)
        else:
            self.postmaster.forward_to(visitor.nickname, self.road.announcement())

    def _status_for(self, nickname: str) -> TruckinRoomStatus:
        members = [each.describe() | {"yours": each.nickname == nickname} for each in self.members]
        in_charge = self._is_in_charge(self.visitors[nickname])
        return TruckinRoomStatus(
            self.code, self.playing, members, in_charge, self.road.choices, self._pace_seconds
        )

    async def obey(self, request: RoomRequest, sender: Visitor) -> None:
        match request:
            case messages.AddPlayerRequest(name, None):
                await self._add_own(sender, name)
            case messages.RemovePlayerRequest(name):
                self._remove(sender, name)
            case _ if not self._is_in_charge(sender):
                raise RefusedError("not_in_charge", "Only the room's creator or a director can do that.")
            case messages.AddPlayerRequest(house=str() as house):
                await self._admit(self._house_member(house))
            case messages.NewGameRequest():
                self._set_road(Road.asked_for(request))
            case messages.ReUseGameRequest():
                self._set_road(self.road.again())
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
        """Never a handed-in bot, whose author may drive against it."""
        others = (each for each in self.members if not each.entrant.version)
        return next((each for each in others if likeness(each.entrant.name) == likeness(name)), None)

    async def _add_own(self, sender: Visitor, typed: str | None) -> None:
        if not sender.identity:
            raise RefusedError("no_name", "To play, give a name or log in.")
        self._require_a_welcome(sender)
        asked = sender.name if typed is None else clean_name(typed)
        name = asked if asked == sender.name else guest_name(asked, sender.kind)
        owner = await self.services.database.read(accounts.named, name)
        if owner and owner.identity != sender.identity:
            raise RefusedError("name_conflict", f"The name {name} belongs to an account; choose another.")
        member = self._named(name)
        if member and player_key(member.entrant) == player_key(sender):
            self._take_over(member, sender.nickname)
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

    def _set_road(self, road: Road) -> None:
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
            self._set_road(road)
        self.members = present
        self._start(spec)

    def _table_options(self) -> dict[str, Any]:
        setup = {"creator": self.creator, "choices": self.road.choices, "pace_seconds": self._pace_seconds}
        settings = Settings(pace_seconds=self._pace_seconds)
        return {"settings": settings, "room_setup": setup, "sponsor": self._sponsor(self.creator)}

    def _name_in_seat(self, member: Member) -> str:
        return member.asked_as or member.entrant.name

    def _tell_table(self, message: object) -> None:
        if self.match and self.postmaster.knows(table := letters.table_of(self.match)):
            self.postmaster.forward_to(table, message)
