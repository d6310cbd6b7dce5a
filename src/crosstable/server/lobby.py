"""Games outside tournaments: quick matches, rooms for two who want each other, and house opponents."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.board_rules import BoardRules
from crosstable.games.rules import Rules
from crosstable.protocol.messages import RoomStatus, Seated, Seek
from crosstable.protocol.names import room_code
from crosstable.server import letters
from crosstable.server.archive import PicturesOnly, stored_match
from crosstable.server.attendance import Presence
from crosstable.server.house import house_entrant
from crosstable.server.letters import TAKEN_OVER, GameOver, Gone, Open, Tick, Visitor, player_key
from crosstable.server.owner import Owner
from crosstable.server.services import Services
from crosstable.server.table import Fixture, Table
from crosstable.store import matches
from crosstable.tournaments.events import Entrant
from crosstable.tournaments.settings import Settings

EMPTY_ROOM_SECONDS = 600
MAX_ROOMS = 10_000
_FOR_PEOPLE = Settings(pace_seconds=0.4)
_FOR_BOTS = Settings(pace_seconds=0)


def new_room_code() -> str:
    """Six characters that cannot be misread when copied from a screen."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(6))


@dataclass
class Member:
    entrant: Entrant
    nickname: str | None = None
    ready: bool = True

    @property
    def present(self) -> bool:
        return bool(self.nickname or self.entrant.house_player)


@dataclass
class Room:
    """`members` are in the order of the latest match's seats."""

    code: str
    game: str
    rules: Rules[Any]
    public: bool = False
    members: list[Member] = field(default_factory=list)
    onlookers: set[str] = field(default_factory=set)
    match: str | None = None
    playing: bool = False

    @property
    def seats(self) -> dict[str, int | None]:
        """Every connection in the room, with its seat if it has one."""
        seated = {member.nickname: n for n, member in enumerate(self.members) if member.nickname}
        return {**dict.fromkeys(self.onlookers), **seated}


class Lobby(Owner):
    def __init__(self, services: Services) -> None:
        super().__init__(services, letters.LOBBY)
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[str, Room] = {}
        self._playing: dict[str, Room] = {}
        self._waiting: dict[str, Room] = {}
        self._empty_since: dict[str, float] = {}

    async def handle(self, message: object, sender: Visitor) -> None:
        match message:
            case Open():
                await self._continue_stored_games()
            case Seek():
                self._enter(await self._find_room(message), sender, message)
            case Gone():
                self._leave(sender.nickname)
            case GameOver(match_id):
                room = self._playing.pop(match_id)
                room.playing = False
                self._changed(room)
            case Tick():
                self._close_empty_rooms()

    async def _continue_stored_games(self) -> None:
        database = self.services.database
        for match_id, code in (await database.read(matches.unfinished)).items():
            if code is None or match_id in self._playing:
                continue
            rules = (await stored_match(self.services, match_id)).rules
            if not isinstance(rules, PicturesOnly):
                members = [Member(each) for each in await database.read(matches.holders, match_id)]
                self._rooms[code] = Room(code, rules.spec.name, rules, members=members)
                self._open_table(self._rooms[code], match_id, "returning")

    async def _find_room(self, seek: Seek) -> Room:
        code = room_code(seek.room) if seek.room is not None else None
        room = self._rooms.get(code or "")
        if room and seek.game in (None, room.game):
            return room
        key, game = await self.services.variations.find(seek.game or "classic")
        if room and key != room.game:
            raise RefusedError("wrong_game", f"Room {room.code} plays {room.game}, not {key}.")
        public = code is None and seek.opponent is None
        if room := room or (self._waiting.get(key) if public else None):
            return room
        if len(self._rooms) >= MAX_ROOMS:
            raise RefusedError("hall_full", f"All {MAX_ROOMS:,} rooms are in use; try again later.")
        members = [Member(house_entrant(seek.opponent))] if seek.opponent is not None else []
        room = Room(code or new_room_code(), key, BoardRules(game), public, members)
        self._rooms[room.code] = room
        if public:
            self._waiting[key] = room
        return room

    def _enter(self, room: Room, visitor: Visitor, seek: Seek) -> None:
        if self._room_of.get(visitor.nickname) is not room:
            self._leave(visitor.nickname)
        self._room_of[visitor.nickname] = room
        room.onlookers.discard(visitor.nickname)
        member = next(
            (each for each in room.members if player_key(each.entrant) == player_key(visitor)), None
        )
        if member:
            if member.nickname and member.nickname != visitor.nickname:
                del self._room_of[member.nickname]
                self.postmaster.forward_to(member.nickname, TAKEN_OVER)
            member.nickname = visitor.nickname
            member.ready = member.ready or not (seek.resume or room.playing)
        elif visitor.identity and self._make_a_place(room):
            # Whoever chose a house bot moves first; otherwise, whoever came first.
            place = 0 if room.members and room.members[0].entrant.house_player else 1
            room.members.insert(place, Member(visitor.entrant, visitor.nickname))
        else:
            room.onlookers.add(visitor.nickname)
        if len(room.members) == 2 and all(each.present and each.ready for each in room.members):
            self._start(room)
        elif room.match and (room.playing or seek.resume):
            self._seat(room, visitor.nickname)
        self._changed(room)

    def _make_a_place(self, room: Room) -> bool:
        """Between games, a newcomer takes the place of a member who has left."""
        absent = next((member for member in room.members if not member.present), None)
        if len(room.members) == 2 and absent and not room.playing:
            room.members.remove(absent)
            room.match = None
        return len(room.members) < 2

    def _leave(self, nickname: str) -> None:
        if room := self._room_of.pop(nickname, None):
            room.onlookers.discard(nickname)
            for member in room.members:
                member.nickname = None if member.nickname == nickname else member.nickname
            if self._waiting.get(room.game) is room and not room.members[0].present:
                room.members.clear()
                del self._waiting[room.game]
            self._changed(room)

    def _start(self, room: Room) -> None:
        if self._waiting.get(room.game) is room:
            del self._waiting[room.game]
        if room.match:
            room.members.reverse()
        self._open_table(room, secrets.token_hex(6), "seen")
        for nickname in room.seats:
            self._seat(room, nickname)

    def _open_table(self, room: Room, match_id: str, presence: Presence) -> None:
        room.match, room.playing, self._playing[match_id] = match_id, True, room
        for member in room.members:
            member.ready = member.entrant.house_player is not None
        players = [member.entrant for member in room.members]
        settings = _FOR_PEOPLE if any(player.kind == "person" for player in players) else _FOR_BOTS
        Table(self.services, Fixture(match_id, room.rules, players, [presence] * 2, settings, room=room.code))

    def _seat(self, room: Room, nickname: str) -> None:
        assert room.match is not None
        seat = room.seats[nickname]
        self.postmaster.forward_to(nickname, Seated(room.match, seat, playing=seat is not None))

    def _changed(self, room: Room) -> None:
        members = [
            {
                "name": each.entrant.name,
                "kind": each.entrant.kind,
                "present": each.present,
                "ready": each.ready,
            }
            for each in room.members
        ]
        for nickname, seat in room.seats.items():
            status = RoomStatus(room.code, room.game, room.public, room.playing, members, seat)
            self.postmaster.forward_to(nickname, status)
        self._empty_since.pop(room.code, None)
        if not room.seats and not room.playing:
            # Kept for a while, so that a reloaded page still finds its last game and its rematch.
            self._empty_since[room.code] = self.services.clock.now()
            self._close_empty_rooms()

    def _close_empty_rooms(self) -> None:
        while self._empty_since:
            code, since = next(iter(self._empty_since.items()))
            if self.services.clock.now() < since + EMPTY_ROOM_SECONDS:
                self.wake_at(since + EMPTY_ROOM_SECONDS)
                return
            del self._empty_since[code], self._rooms[code]
