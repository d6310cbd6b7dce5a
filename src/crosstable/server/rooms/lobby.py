"""The owner of a node's rooms: it finds or opens one for each who seeks a game, and closes idle ones."""

import logging
from collections.abc import Callable
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.board_rules import BoardRules
from crosstable.games.registry import TRUCKIN, is_truckin
from crosstable.protocol.messages import Seek, TruckinRoomRequest
from crosstable.protocol.names import room_code
from crosstable.server import leases, letters
from crosstable.server.letters import (
    ContinueGame,
    Departed,
    GameOver,
    Gone,
    ListTruckinRooms,
    SeatsOut,
    Tick,
    Visitor,
)
from crosstable.server.owner import Owner
from crosstable.server.rooms.pair import PairRoom
from crosstable.server.rooms.quotas import count_orders
from crosstable.server.rooms.roads import Road
from crosstable.server.rooms.room import Member, Room, new_room_code
from crosstable.server.rooms.truckin import TruckinRoom
from crosstable.server.services import Services
from crosstable.server.tables.archive import PicturesOnly, stored_match
from crosstable.server.tables.house import house_entrant
from crosstable.store import matches
from crosstable.store.database import StoreError

EMPTY_ROOM_SECONDS = 600

_Kind = Callable[[str], str]
logger = logging.getLogger(__name__)


class Lobby(Owner):
    """It answers a Seek with None, or with the lobby that has what is sought."""

    def __init__(self, services: Services) -> None:
        super().__init__(services, letters.lobby_of(services.postmaster.node))
        self._leases_in_doubt: set[tuple[_Kind, str]] = set()
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[str, Room] = {}
        self._waiting: dict[str, Room] = {}
        self._empty_since: dict[str, float] = {}

    async def handle(self, message: object, sender: Visitor) -> object:
        try:
            return await self._handle(message, sender)
        finally:
            await self._release_unused_leases()

    async def _handle(self, message: object, sender: Visitor) -> object:
        match message:
            case ContinueGame(code):
                return code in self._rooms or await self._claim_room(code) is None
            case Seek():
                if isinstance(found := await self._find_room(message, sender), str):
                    return found
                await count_orders(self.services, sender)
                self._enter(found, sender, message)
            case TruckinRoomRequest():
                room = self._room_of.get(sender.nickname)
                if not isinstance(room, TruckinRoom) or sender.nickname not in room.visitors:
                    raise RefusedError("no_room", "First seek a room that plays Truckin'.")
                await count_orders(self.services, sender)
                await room.obey(message, sender)
                self._changed(room)
            case Gone():
                self._leave(sender.nickname)
            case Departed(nicknames):
                for nickname in nicknames.intersection(self._room_of):
                    self._leave(nickname)
            case GameOver(match_id) if (
                room := self._rooms.get(message.room or "")
            ) and room.match == match_id:
                room.playing = False
                self._changed(room)
            case SeatsOut(match_id, code, seats) if (
                room := self._rooms.get(code)
            ) and room.match == match_id:
                room.members = [member for member in room.members if member.seat not in seats]
                self._changed(room)
            case ListTruckinRooms():
                return [
                    _listed(room) for room in reversed(self._rooms.values()) if isinstance(room, TruckinRoom)
                ]
            case Tick():
                self._close_empty_rooms()
        return None

    async def _claim(self, kind: _Kind, name: str) -> str | None:
        """Returns the lobby that has it, if that is another."""
        self._leases_in_doubt.add((kind, name))
        node = (await self.services.leases.claim(kind(name))).node
        return None if node == self.postmaster.node else letters.lobby_of(node)

    async def _claim_room(self, code: str) -> str | None:
        """As `_claim`. A game that the room's last owner left unfinished goes on."""
        elsewhere = await self._claim(leases.of_room, code)
        if not elsewhere and (row := await self.services.database.read(matches.unfinished_in, code)):
            try:
                await self._continue_game(row.id, code, row.room_setup)
            except StoreError:
                raise
            except Exception:
                logger.exception("The game in room %s cannot go on.", code)
        return elsewhere

    async def _release_unused_leases(self) -> None:
        doubted, self._leases_in_doubt = self._leases_in_doubt, set()
        in_use: dict[_Kind, dict[str, Room]] = {
            leases.of_room: self._rooms,
            leases.of_quick_match: self._waiting,
        }
        if unused := [kind(name) for kind, name in doubted if name not in in_use[kind]]:
            await self.services.leases.release(unused)

    async def _continue_game(self, match: str, code: str, setup: dict[str, Any]) -> None:
        services = self.services
        stored = await stored_match(services, match)
        rules, holders = stored.rules, await services.database.read(matches.holders, match)
        members = [Member(each) for each in holders]
        room: Room
        if isinstance(rules, PicturesOnly):
            return
        if isinstance(rules, BoardRules):
            room = PairRoom(services, code, rules.spec.name, rules.game, members, public=False)
        else:
            room = TruckinRoom.restored(services, code, setup, rules.spec, members)
        room.continue_game(match, stored.started)
        self._rooms[code] = room
        self._changed(room)

    async def _find_room(self, seek: Seek, visitor: Visitor) -> Room | str:
        code = room_code(seek.room) if seek.room is not None else None
        if code and code not in self._rooms and (elsewhere := await self._claim_room(code)):
            return elsewhere
        room = self._rooms.get(code or "")
        if room and (seek.resume or seek.game in (None, room.game)):
            return room
        if not (room or visitor.identity):
            raise RefusedError("no_name", "To play, give a name or log in.")
        variations, wanted = self.services.variations, seek.game or "classic"
        key, game = (TRUCKIN, None) if is_truckin(wanted) else await variations.find(wanted)
        if room and key != room.game:
            raise RefusedError("wrong_game", f"Room {room.code} plays {room.game}, not {key}.")
        public = game is not None and code is None and seek.opponent is None
        if room := room or (self._waiting.get(key) if public else None):
            return room
        if public and (elsewhere := await self._claim(leases.of_quick_match, key)):
            return elsewhere
        while code is None:
            code = new_room_code()
            if code in self._rooms or await self._claim(leases.of_room, code):
                code = None
        if game is None:
            room = TruckinRoom(self.services, code, visitor.identity, Road())
        else:
            members = [Member(house_entrant(seek.opponent))] if seek.opponent is not None else []
            room = PairRoom(self.services, code, key, game, members, public=public)
        return room

    def _take_into_use(self, room: Room, visitor: Visitor) -> None:
        """Raises RefusedError if the visitor, or the hall, has too many like it."""
        quota, is_new = room.quota, room.code not in self._rooms
        alike = [each for each in self._rooms.values() if each.quota is quota]
        if visitor.identity not in self.services.directors:
            quota.require_a_share(visitor, [each.keeper for each in alike if each.keeper])
            if is_new and len(alike) >= quota.for_the_hall:
                idle = (self._rooms[code] for code in self._empty_since)
                if not (oldest := next((each for each in idle if each.quota is quota), None)):
                    message = f"The hall already has {quota.for_the_hall:,} {quota.rooms}; try again later."
                    raise RefusedError("hall_full", message)
                self._close_room(oldest.code)
        self._rooms[room.code], room.keeper = room, visitor
        if is_new and isinstance(room, PairRoom) and room.public:
            self._waiting[room.game] = room

    def _enter(self, room: Room, visitor: Visitor, seek: Seek) -> None:
        if room.keeper is None and not room.playing:
            self._take_into_use(room, visitor)
        if self._room_of.get(visitor.nickname) is not room:
            self._leave(visitor.nickname)
        self._room_of[visitor.nickname] = room
        room.enter(visitor, seek)
        self._changed(room)

    def _leave(self, nickname: str) -> None:
        if (room := self._room_of.pop(nickname, None)) and nickname in room.visitors:
            room.leave(nickname)
            self._changed(room)

    def _changed(self, room: Room) -> None:
        if self._waiting.get(room.game) is room and (room.playing or not room.members[0].present):
            del self._waiting[room.game]
            self._leases_in_doubt.add((leases.of_quick_match, room.game))
        room.tell(room.visitors)
        self._empty_since.pop(room.code, None)
        if not room.playing and room.keeper not in room.visitors.values():
            room.keeper = next(iter(room.visitors.values()), None)
        if room.is_idle:
            # Kept for a while, so that a reloaded page still finds its last game and its rematch.
            self._empty_since[room.code] = self.services.clock.now()
            self._close_empty_rooms()

    def _close_empty_rooms(self) -> None:
        while self._empty_since:
            code, since = next(iter(self._empty_since.items()))
            if self.services.clock.now() < since + EMPTY_ROOM_SECONDS:
                self.wake_at(since + EMPTY_ROOM_SECONDS)
                return
            self._close_room(code)

    def _close_room(self, code: str) -> None:
        del self._empty_since[code]
        self._rooms.pop(code).close()
        self._leases_in_doubt.add((leases.of_room, code))


def _listed(room: TruckinRoom) -> dict[str, Any]:
    players = [member.entrant.name for member in room.members if member.present or room.playing]
    return {"room": room.code, "playing": room.playing, "match": room.match, "players": players}
