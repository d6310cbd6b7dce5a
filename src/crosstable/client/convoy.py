"""Truckers' stay in one Truckin' room, all over one connection."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from crosstable.client.driver import Driver
from crosstable.client.scorebook import Scorebook
from crosstable.client.visit import hear_trouble
from crosstable.errors import RefusedError
from crosstable.games.registry import TRUCKIN
from crosstable.games.truckin.events import RemovePlayer
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol import messages
from crosstable.protocol.messages import (
    ClientMessage,
    Events,
    Follow,
    Seated,
    Seek,
    ServerMessage,
    TruckinRoomStatus,
    Welcome,
)
from crosstable.referee.codec import decode
from crosstable.referee.events import Ended
from crosstable.referee.record import Record
from crosstable.text import counted


@dataclass
class Convoy:
    """`truckers` are keyed by the names that they ask for; None asks for the connection's own.

    `settings`, `house` truckers and `begin`, the number of players to wait for, are orders that only the
    room's creator or a director may give. `limit` counts games.
    """

    truckers: dict[str | None, Trucker]
    room: str | None
    settings: dict[str, Any]
    house: Sequence[str]
    begin: int | None
    limit: int
    report: Callable[[str], None]
    records: Scorebook = field(default_factory=Scorebook)
    resumes = False
    _drivers: dict[str | None, Driver] = field(default_factory=dict)
    _arrived: bool = False
    _asked_to_begin: bool = False
    _waiting_with: int = 0
    # The game being played: its id, its events so far, and our seats' names.
    _match: str | None = None
    _events: list[dict[str, Any]] = field(default_factory=list)
    _seats: dict[int, str] = field(default_factory=dict)

    @property
    def done(self) -> bool:
        return len(self.records) >= self.limit

    def set_off(self, send: Callable[[ClientMessage], None]) -> None:
        """The truckers send their requests from their own threads."""
        self._drivers = {name: Driver(trucker, send) for name, trucker in self.truckers.items()}

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        """Raises CrosstableError when the server turns a trucker away."""
        hear_trouble(message, self.report)
        if isinstance(message, Seated):
            self._sit(message)
            return []
        for driver in self._drivers.values():
            if driver.failure:
                raise driver.failure
            driver.hear(message)
        match message:
            case Welcome():
                # A server that was restarted may have lost the room, or if restored, some of the game.
                self._events, self._waiting_with, self._arrived, self._asked_to_begin = [], 0, False, False
                return [*([Follow(self._match)] if self._match else []), Seek(TRUCKIN, self.room)]
            case TruckinRoomStatus():
                return self._hear_of_room(message) if self._arrived else self._arrive(message)
            case Events(match, events) if match == self._match:
                return self._hear_of_game(match, events)
        return []

    def abandon(self, why: str) -> None:
        while self._drivers:
            self._drivers.popitem()[1].stop()

    def _add_players(self) -> list[ClientMessage]:
        return [messages.AddPlayerRequest(name) for name in self.truckers]

    def _arrive(self, room: TruckinRoomStatus) -> list[ClientMessage]:
        if (self.settings or self.house or self.begin) and not room.in_charge:
            message = f"Only the creator of room {room.room} or a director can set it up or begin it."
            raise RefusedError("not_in_charge", message)
        self.room, self._arrived = room.room, True
        if room.playing:  # A command that is run again must not end everyone's game.
            return self._add_players()
        there = Counter(each["name"].split()[0] for each in room.members if each["kind"] == "house")
        missing = Counter(name.strip().lower() for name in self.house) - there
        new_game = [messages.NewGameRequest(self.settings)] if self.settings else []
        return [
            *new_game,
            *self._add_players(),
            *(messages.AddPlayerRequest(house=h) for h in missing.elements()),
        ]

    def _hear_of_room(self, room: TruckinRoomStatus) -> list[ClientMessage]:
        own, present = (sum(member[key] for member in room.members) for key in ("yours", "present"))
        if self._waiting_with and not own and not room.playing:
            raise RefusedError("removed", f"You were removed from room {room.room}.")
        if room.playing:
            self._asked_to_begin = False
        elif own and self.begin and present >= self.begin and not self._asked_to_begin:
            self._asked_to_begin = True
            return [messages.BeginGameRequest()]
        elif own == len(self.truckers) and present != self._waiting_with:
            until = (
                f"{self.begin} are there"
                if self.begin
                else "its creator (with --begin) or a director says so"
            )
            self.report(f"Room {room.room} has {counted(present, 'player')}, and begins when {until}.")
        self._waiting_with = present if own and not room.playing else 0
        return []

    def _sit(self, seated: Seated) -> None:
        if seated.seat is None or seated.name is None:
            return
        if seated.match != self._match:
            self._match, self._events, self._seats = seated.match, [], {}
            self.records.reopen(seated.match)
            self.report(f"Playing; watch it on the server's page /rooms/{self.room}")
        self._seats[seated.seat] = seated.name
        self._drivers[seated.name if seated.name in self._drivers else None].hear(seated)

    def _hear_of_game(self, match: str, events: list[dict[str, Any]]) -> list[ClientMessage]:
        for data in events:
            if data["n"] == len(self._events) + 1:
                self._events.append(data)
                if data["type"] == RemovePlayer.type and data["seat"] in self._seats:
                    self._hear_of_removal(decode(data, {RemovePlayer.type: RemovePlayer}))
        if not self._events or self._events[-1]["type"] != Ended.type:
            return []
        self._match, record = None, Record.from_events(self._events)
        if record.outcome and record.outcome.reason != "cancelled":  # A game that was reset does not count.
            self.records[match] = record
        if self.done:
            self.abandon("The game is over.")
            return []
        # Whoever was taken off the road has also left the room.
        return self._add_players() if self._arrived else []

    def _hear_of_removal(self, removal: RemovePlayer) -> None:
        if removal.reason == "exited" and len(self.truckers) == 1:
            raise RefusedError("removed", f"You were removed from room {self.room}.")
        self.report(removal.narrate([self._seats.pop(removal.seat)] * (removal.seat + 1)))
