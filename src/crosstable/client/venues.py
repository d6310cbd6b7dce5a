"""Where a client plays: how it asks for a place in a room or a tournament, and when it has had enough."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from crosstable.client.scorebook import Scorebook
from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import (
    Attend,
    ClientMessage,
    Enter,
    EntryStatus,
    Notice,
    Refused,
    RoomStatus,
    Seek,
    ServerMessage,
    TournamentStatus,
    TruckinRoomStatus,
    Welcome,
)
from crosstable.referee.record import Record
from crosstable.text import counted

# An answer to a turn that was offered twice can cross the news that the first was taken.
_HARMLESS_REFUSALS = ("stale_turn", "game_over", "paused", "not_your_turn")
_SECONDS_AFTER_TOO_OFTEN = 0.5


@dataclass
class Venue:
    """A room or a tournament, from the client's side.

    `players` are keyed by the names that they ask for; None asks for the connection's own. `limit` counts
    games in a room and runs in a tournament; None is no limit.
    """

    players: Mapping[str | None, Any]
    limit: int | None
    report: Callable[[str], None]
    scorebook: Scorebook = field(default_factory=Scorebook, init=False)
    leaving: bool = field(default=False, init=False)

    takes_several: ClassVar[bool] = False
    redial_seconds = 30
    _last_report = ""

    @property
    def records(self) -> list[Record]:
        return list(self.scorebook.records.values())

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        """Raises RefusedError when the server turns a player away."""
        match message:
            case Refused(reason, text, None):
                raise RefusedError(reason, text)
            case Notice(reason, text) | Refused(reason, text) if reason not in _HARMLESS_REFUSALS:
                self._report(text)
        return []

    def after_game(self) -> list[ClientMessage]:
        return []

    def _report(self, text: str) -> None:
        if text != self._last_report:
            self._last_report = text
            self.report(text)


@dataclass
class RoomVenue(Venue):
    """A room whose game begins as soon as it is full. `code` is None for whichever room the server picks."""

    game: str | None
    code: str | None
    opponents: Sequence[str]
    settings: Mapping[str, Any]
    begin: int | None

    def __post_init__(self) -> None:
        if self.begin:
            raise CrosstableError("Only a Truckin' room takes a number to begin with; here, set seats.")
        seek = Seek(self.game, self.code, settings=dict(self.settings), opponents=list(self.opponents))
        # A single house bot takes all the other seats, unless a named room has some for friends.
        if len(self.opponents) == 1 and not (self.code and "seats" in self.settings):
            seek = replace(seek, opponent=self.opponents[0], opponents=[])
        self._first_seek = self._latest_seek = seek
        self._status: RoomStatus | None = None

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        match message:
            case Welcome():
                return self._seek()
            case Refused("too_often", match=None):
                time.sleep(_SECONDS_AFTER_TOO_OFTEN)  # A long series of games is slowed, and not ended.
                return [self._latest_seek]
            case RoomStatus():
                self._hear_of_room(message)
            case TruckinRoomStatus(room):
                raise RefusedError("wrong_game", f"Room {room} plays Truckin', which takes a Trucker.")
        return super().receive(message)

    def after_game(self) -> list[ClientMessage]:
        self.leaving = len(self.records) == self.limit
        return [] if self.leaving else self._seek()

    def _seek(self) -> list[ClientMessage]:
        """After a restart, whoever is back first opens the room again, and must open the same one."""
        seek, room = self._first_seek, self._status
        if room and (self.scorebook.latest or not room.public):
            settings = {**room.settings, "seats": room.seats}
            seek = replace(seek, game=room.game, room=room.room, settings=settings)
        self._latest_seek = replace(seek, resume=bool(self.scorebook.unrecorded))
        return [self._latest_seek]

    def _hear_of_room(self, room: RoomStatus) -> None:
        if room.you is None:
            raise RefusedError("room_full", f"Room {room.room} already has {counted(room.seats, 'player')}.")
        self._status = room
        missing = room.seats - sum(member["present"] for member in room.members)
        if room.playing or not missing or self.scorebook.unrecorded:
            return
        if room.public and self.records:
            self._report("The opponent has left." if room.seats == 2 else "An opponent has left.")
            self.leaving = True
        else:
            whom = "an opponent" if missing == 1 else f"{missing} opponents"
            where = "" if room.public else f" in room {room.room}"
            self._report(f"Waiting for {whom} at {room.game}{where}.")


@dataclass
class TournamentVenue(Venue):
    """A tournament, for all the rounds of each run."""

    name: str

    def __post_init__(self) -> None:
        self._status: TournamentStatus | None = None
        self._entry: EntryStatus | None = None
        self._runs_played: set[int] = set()

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        match message:
            case Welcome():
                return [Attend(self.name) if self._entry else Enter(self.name)]
            case Refused("store_failed") if self._entry:
                return []  # The entry is saved, and a notice says why play waits.
            case TournamentStatus():
                self._hear_of_tournament(message)
            case EntryStatus():
                self._hear_of_entry(message)
        return super().receive(message)

    def _hear_of_tournament(self, status: TournamentStatus) -> None:
        if self._status is None or status.text != self._status.text:
            self._report(f"{status.name}: {status.text}")
        # A tournament goes on when its server wakes from sleep, and often after a restart.
        self._status, self.redial_seconds = status, 600
        self._runs_played = {run for run in self._runs_played if run <= status.run}

    def _hear_of_entry(self, entry: EntryStatus) -> None:
        if self._entry is None or entry.text != self._entry.text:
            self._report(entry.text)
        self._entry, status = entry, self._status
        assert status is not None
        if entry.state not in ("not_entered", "entered", "next_run"):
            self._runs_played.add(status.run)
        # The latest run may not be over, and one that was cut off by an outage may never be heard to end.
        live = () if status.status in ("finished", "cancelled") else {status.run}
        enough = self.limit is not None and len(self._runs_played.difference(live)) >= self.limit
        self.leaving = enough or entry.state == "not_entered"
