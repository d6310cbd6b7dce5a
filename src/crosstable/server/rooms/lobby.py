"""The owner of a node's rooms: it finds or opens one for each who seeks a game, and closes idle ones."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from crosstable.errors import RefusedError
from crosstable.games.base import BaseGame
from crosstable.protocol.messages import RoomRequest, Seek
from crosstable.protocol.names import room_code
from crosstable.server import leases, letters
from crosstable.server.actor import Actor
from crosstable.server.letters import (
    ContinueGame,
    Departed,
    DescribeRoom,
    Dismiss,
    GameOver,
    Gone,
    ListTruckinRooms,
    OpenRoom,
    Reclaim,
    Remove,
    Renamed,
    SeatsOut,
    Tick,
    Visitor,
)
from crosstable.server.rooms.kinds import room_type
from crosstable.server.rooms.quotas import Quota, count_orders
from crosstable.server.rooms.restoring import closed_room, interrupted_room
from crosstable.server.rooms.room import Room, new_room_code
from crosstable.server.services import Services
from crosstable.store import rooms
from crosstable.store.database import StoreError

EMPTY_ROOM_SECONDS = 600

_Kind = Callable[[str], str]
logger = logging.getLogger(__name__)


async def listed_rooms(services: Services) -> list[dict[str, Any]]:
    """Those of every node that anyone may come into. Raises StoreError."""
    by_node = await services.ask_every_node(letters.lobby_of, ListTruckinRooms())
    return [room for rooms in by_node for room in rooms]


class Lobby(Actor):
    """The actor that owns a node's rooms.

    It answers a Seek with None, or with the lobby that has what is sought.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services, letters.lobby_of(services.postmaster.node))
        self._leases_to_check: set[tuple[_Kind, str]] = set()
        self._rooms: dict[str, Room] = {}
        self._room_of: dict[str, Room] = {}
        self._waiting: dict[str, Room] = {}
        self._empty_since: dict[str, float] = {}
        self._saved: dict[str, dict[str, Any] | None] = {}
        self._unsaved: set[str] = set()
        for list_name in (letters.LOBBIES, letters.GUESTS):
            self.lists.join(list_name)

    async def handle(self, message: object, sender: Visitor) -> object:
        try:
            return await self._handle(message, sender)
        finally:
            await self._save_rooms()
            await self._release_unused_leases()

    async def _handle(self, message: object, sender: Visitor) -> object:
        match message:
            case ContinueGame(code):
                return code in self._rooms or await self._claim_room(code) is None
            case Seek():
                return await self._seek(message, sender)
            case Reclaim(seek, guest):
                return await self._seek(seek, sender, guest)
            case OpenRoom():
                return await self._open_reserved(message, sender)
            case RoomRequest():
                room = self._room_of.get(sender.nickname)
                if not room or sender.nickname not in room.visitors:
                    raise RefusedError("no_room", "First seek a room.")
                await self._order(room, message, sender)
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
                room.seats_out(seats)
                self._changed(room)
            case ListTruckinRooms():
                return [
                    room.describe()
                    for room in reversed(self._rooms.values())
                    if room.is_listed and not room.is_reserved
                ]
            case DescribeRoom(code) if room := self._rooms.get(code):
                return room.describe() | {
                    "game": room.key,
                    "title": room.game.title if room.game else room.key,
                    "host": room.host,
                }
            case Renamed(names):
                for room in self._rooms.values():
                    if named := [each for each in room.members if each.entrant.identity in names]:
                        for member in named:
                            member.entrant = message.applied_to(member.entrant)
                        room.tell(room.visitors)
                        self._unsaved.add(room.code)
            case Remove(identity):
                self._shut_out(lambda creator: creator == identity)
            case Dismiss():  # It is for all guests.
                self._shut_out(letters.is_guest)
            case Tick():
                self._close_empty_rooms()
        return None

    async def _seek(self, seek: Seek, visitor: Visitor, guest: str = "") -> str | None:
        if isinstance(found := await self._find_room(seek, visitor), str):
            return found
        await count_orders(self.services, visitor)
        found.hand_over(guest, visitor)
        self._enter(found, visitor, seek)
        return None

    async def _open_reserved(self, order: OpenRoom, visitor: Visitor) -> str:
        key, game = await self.services.variations.find(order.game, order.settings)
        room = room_type(game.kind)(self.services, await self._new_code(), key, game, order.bots)
        room.reserve(visitor.identity, order.settings)
        self._take_into_use(room, visitor)
        self._changed(room)
        return room.code

    async def _order(self, room: Room, request: RoomRequest, sender: Visitor) -> None:
        await count_orders(self.services, sender)
        if changes_quota := (quota := room.quota_after(request)) is not room.quota:
            self._require_a_share(quota, sender, of_the_hall=True)
        await room.obey(request, sender)
        room.charged_to = sender if changes_quota else room.charged_to
        self._changed(room)

    def _shut_out(self, is_barred: Callable[[str], bool]) -> None:
        for room in self._rooms.values():
            room.shut_out(is_barred)

    async def _save_rooms(self) -> None:
        now = {code: room.setup() if (room := self._rooms.get(code)) else None for code in self._unsaved}
        with suppress(StoreError):  # They are tried again after the next letter.
            if changed := {code: setup for code, setup in now.items() if setup != self._saved.get(code)}:
                await self.services.database.write(rooms.save, changed)
                self._saved = {code: setup for code, setup in (self._saved | changed).items() if setup}
            self._unsaved.clear()

    async def _claim(self, kind: _Kind, name: str) -> str | None:
        """Returns the lobby that has it, if that is another."""
        self._leases_to_check.add((kind, name))
        node = (await self.services.leases.claim(kind(name))).node
        return None if node == self.postmaster.node else letters.lobby_of(node)

    async def _claim_room(self, code: str) -> str | None:
        """As `_claim`. A room that its last owner left open is set up again."""
        elsewhere = await self._claim(leases.of_room, code)
        if not elsewhere:
            try:
                if room := await interrupted_room(self.services, code):
                    self._rooms[code] = room
                    self._changed(room)
            except StoreError:
                raise
            except Exception:
                logger.exception("The game in room %s cannot go on.", code)
        return elsewhere

    async def _release_unused_leases(self) -> None:
        to_check, self._leases_to_check = self._leases_to_check, set()
        in_use: dict[_Kind, dict[str, Room]] = {
            leases.of_room: self._rooms,
            leases.of_quick_match: self._waiting,
        }
        if unused := [kind(name) for kind, name in to_check if name not in in_use[kind]]:
            await self.services.leases.release(unused)

    async def _find_room(self, seek: Seek, visitor: Visitor) -> Room | str:
        code = room_code(seek.room) if seek.room is not None else None
        if code and code not in self._rooms and (elsewhere := await self._claim_room(code)):
            return elsewhere
        room = self._rooms.get(code or "")
        if code and not room:
            room = await closed_room(self.services, code, seek, visitor)
        if room and seek.resume:
            return room
        if room:
            key = room.key if seek.game in (None, room.key) else (await self._find_game(seek))[0]
            if key != room.key or not room.has_settings(seek.settings):
                wanted = f"not {key}" if key != room.key else "and you asked for other settings"
                raise RefusedError("wrong_game", f"Room {room.code} plays {room.terms}, {wanted}.")
            return room
        if not visitor.identity:
            raise RefusedError("no_name", "To play, give a name or log in.")
        key, game = await self._find_game(seek)
        return await self._new_room(room_type(game.kind)(self.services, code or "", key, game), seek, visitor)

    async def _find_game(self, seek: Seek) -> tuple[str, BaseGame]:
        return await self.services.variations.find(seek.game or "classic")

    async def _new_room(self, room: Room, seek: Seek, visitor: Visitor) -> Room | str:
        """Or, for a quick match, the room or the lobby in which a stranger already waits."""
        room.arrange(seek, visitor)
        if room.public and (
            waiting := self._waiting.get(room.terms) or await self._claim(leases.of_quick_match, room.terms)
        ):
            return waiting
        room.code = room.code or await self._new_code()
        return room

    async def _new_code(self) -> str:
        while (code := new_room_code()) in self._rooms or await self._claim(leases.of_room, code):
            pass
        return code

    def _require_a_share(self, quota: Quota, visitor: Visitor, *, of_the_hall: bool) -> None:
        """Raises RefusedError if the visitor has too many such rooms, or the hall has no place for one."""
        if visitor.identity in self.services.directors:
            return
        alike = [each for each in self._rooms.values() if each.quota is quota]
        quota.require_a_share(visitor, [each.charged_to for each in alike if each.charged_to])
        if of_the_hall and len(alike) >= quota.for_the_hall:
            idle = (self._rooms[code] for code in self._empty_since)
            if not (oldest := next((each for each in idle if each.quota is quota), None)):
                message = f"The hall already has {quota.for_the_hall:,} {quota.rooms}; try again later."
                raise RefusedError("hall_full", message)
            self._close_room(oldest.code)

    def _take_into_use(self, room: Room, visitor: Visitor) -> None:
        is_new = room.code not in self._rooms
        self._require_a_share(room.quota, visitor, of_the_hall=is_new)
        self._rooms[room.code], room.charged_to = room, visitor
        if is_new and room.public:
            self._waiting[room.terms] = room

    def _enter(self, room: Room, visitor: Visitor, seek: Seek) -> None:
        if room.charged_to is None and not room.playing:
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
        is_waiting = room.has_empty_seats and any(member.nickname for member in room.members)
        if not is_waiting and self._waiting.get(room.terms) is room:
            del self._waiting[room.terms]
            self._leases_to_check.add((leases.of_quick_match, room.terms))
        room.tell(room.visitors)
        self._unsaved.add(room.code)
        self._empty_since.pop(room.code, None)
        if not room.playing and room.charged_to not in room.visitors.values():
            room.charged_to = next(iter(room.visitors.values()), None)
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
        self._unsaved.add(code)
        self._leases_to_check.add((leases.of_room, code))
