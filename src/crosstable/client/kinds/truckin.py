"""A Truckin' room from the client's side."""

from collections import Counter

from crosstable.client.venues import RoomVenue, Venue
from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.kinds import TRUCKIN
from crosstable.games.registry import is_truckin
from crosstable.games.truckin.events import RemovePlayer
from crosstable.games.truckin.settings import MAX_TRUCKS
from crosstable.protocol.messages import (
    AddPlayerRequest,
    BeginGameRequest,
    ClientMessage,
    Events,
    NewGameRequest,
    Seated,
    Seek,
    ServerMessage,
    TruckinRoomStatus,
    Welcome,
)
from crosstable.referee.codec import decode
from crosstable.referee.record import Record
from crosstable.text import counted


class TruckinVenue(RoomVenue):
    """A room whose game begins on an order, and in which one client can seat several truckers.

    Only its creator or a director may give `settings`, `opponents` and `begin`, the players to wait for.
    """

    takes_several = True

    def __post_init__(self) -> None:
        if self.game and not is_truckin(self.game):
            raise CrosstableError(f"A Trucker plays only truckin, not {self.game}.")
        if self.begin is not None and not 1 <= self.begin <= MAX_TRUCKS:
            raise CrosstableError(f"A game begins with 1 to {MAX_TRUCKS} players.")
        if self.opponents and not self.begin and self.code is None:
            self.begin = len(self.players) + len(self.opponents)
        self._waiting_with, self._arrived, self._asked_to_begin = 0, False, False
        self._match: str | None = None
        self._own_seats: dict[int, str] = {}

    @property
    def records(self) -> list[Record]:
        """A game that was reset does not count."""
        return [each for each in super().records if each.outcome and each.outcome.reason != "cancelled"]

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        match message:
            case Welcome():  # A server that was restarted may have lost the room.
                self._waiting_with, self._arrived, self._asked_to_begin = 0, False, False
                return [Seek(TRUCKIN, self.code)]
            case TruckinRoomStatus():
                return self._wait_in(message) if self._arrived else self._arrive(message)
            case Seated(match, int() as seat, name=str() as name):
                if match != self._match:
                    self._match, self._own_seats = match, {}
                    self.report(f"Playing; watch it on the server's page /rooms/{self.code}")
                self._own_seats[seat] = name
            case Events(self._match, events):
                for data in events:
                    if data["type"] == RemovePlayer.type and data["seat"] in self._own_seats:
                        self._hear_of_removal(decode(data, {RemovePlayer.type: RemovePlayer}))
        return Venue.receive(self, message)

    def after_game(self) -> list[ClientMessage]:
        """Whoever was taken off the road has also left the room."""
        self.leaving = len(self.records) == self.limit
        return self._add_players() if self._arrived and not self.leaving else []

    def _add_players(self) -> list[ClientMessage]:
        return [AddPlayerRequest(name) for name in self.players]

    def _arrive(self, room: TruckinRoomStatus) -> list[ClientMessage]:
        if (self.settings or self.opponents or self.begin) and not room.in_charge:
            message = f"Only the creator of room {room.room} or a director can set it up or begin it."
            raise RefusedError("not_in_charge", message)
        self.code, self._arrived = room.room, True
        if room.playing:  # A command that is run again must not end everyone's game.
            return self._add_players()
        there = Counter(each["name"].split()[0] for each in room.members if each["kind"] == "house")
        missing = Counter(name.strip().lower() for name in self.opponents) - there
        new_game = [NewGameRequest(dict(self.settings))] if self.settings else []
        return [*new_game, *self._add_players(), *(AddPlayerRequest(house=h) for h in missing.elements())]

    def _wait_in(self, room: TruckinRoomStatus) -> list[ClientMessage]:
        own, present = (sum(member[key] for member in room.members) for key in ("yours", "present"))
        if self._waiting_with and not own and not room.playing:
            raise RefusedError("removed", f"You were removed from room {room.room}.")
        if room.playing:
            self._asked_to_begin = False
        elif own and self.begin and present >= self.begin and not self._asked_to_begin:
            self._asked_to_begin = True
            return [BeginGameRequest()]
        elif own == len(self.players) and present != self._waiting_with:
            order = "its creator (with --begin) or a director says so"
            until = f"{self.begin} are there" if self.begin else order
            self.report(f"Room {room.room} has {counted(present, 'player')}, and begins when {until}.")
        self._waiting_with = present if own and not room.playing else 0
        return []

    def _hear_of_removal(self, removal: RemovePlayer) -> None:
        if removal.reason == "exited" and len(self.players) == 1:
            raise RefusedError("removed", f"You were removed from room {self.code}.")
        self.report(removal.narrate([self._own_seats.pop(removal.seat)] * (removal.seat + 1)))


KIND = TruckinVenue
