"""A player's stay on a server, from asking for a game until there is no more to play. No I/O."""

from collections.abc import Callable
from dataclasses import dataclass, field

from crosstable.client.follower import WENT_BACK, Follower
from crosstable.client.scorebook import Scorebook
from crosstable.errors import RefusedError
from crosstable.games.registry import find_game
from crosstable.players.player import Player
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol.messages import (
    Attend,
    ClientMessage,
    Enter,
    EntryStatus,
    Notice,
    Refused,
    RoomStatus,
    Seated,
    Seek,
    ServerMessage,
    TournamentStatus,
    TruckinRoomStatus,
    Welcome,
)
from crosstable.referee.record import Record

_HARMLESS_REFUSALS = ("stale_turn", "game_over", "paused")


def hear_trouble(message: ServerMessage, report: Callable[[str], None]) -> None:
    """Raises RefusedError for a refusal that is about more than one request in a game."""
    match message:
        case Refused(reason, text, None):
            raise RefusedError(reason, text)
        case Notice(reason, text) | Refused(reason, text) if reason not in _HARMLESS_REFUSALS:
            report(text)


@dataclass
class Visit:
    """`limit` counts games in a room and runs in a tournament; None is no limit."""

    player: Player | Trucker
    wish: Seek | Enter
    limit: int | None
    report: Callable[[str], None]
    records: Scorebook = field(default_factory=Scorebook)
    tournament: TournamentStatus | None = None
    _follower: Follower | None = None
    _room: str | None = None
    _entry: EntryStatus | None = None
    _leaving: bool = False
    _runs_played: set[int] = field(default_factory=set)
    _last_report: str = ""

    @property
    def done(self) -> bool:
        """The news of a cancellation or an exit can come before the end of the game that it cuts off."""
        return self._leaving and (self._follower is None or self._follower.finished)

    @property
    def resumes(self) -> bool:
        """Whether play goes on after a failure of the server, however long."""
        return self.tournament is not None and self.tournament.resumes

    @property
    def match(self) -> str | None:
        return self._follower.match if self._follower else None

    def receive(self, message: ServerMessage) -> list[ClientMessage]:
        """Raises RefusedError when the server turns the player away."""
        if self._entry and isinstance(message, Refused) and message.reason == "store_failed":
            return []  # The entry is saved, and a notice says why play waits.
        hear_trouble(message, self._report)
        match message:
            case Welcome():
                return [*self._follow(message), *self._ask_for_a_place()]
            case Seated(match_id, int() as seat, True):
                self._sit(match_id, seat)
            case Refused("not_found", match=self.match):
                self.abandon(WENT_BACK)
            case RoomStatus():
                self._hear_of_room(message)
            case TournamentStatus():
                self._hear_of_tournament(message)
            case EntryStatus():
                self._hear_of_entry(message)
            case TruckinRoomStatus(room):
                raise RefusedError("wrong_game", f"Room {room} plays Truckin', which takes a Trucker.")
        return self._follow(message)

    def abandon(self, why: str) -> None:
        if self._follower:
            self._follower.abandon(why)
            self._follower = None

    def _sit(self, match: str, seat: int) -> None:
        if self._follower and (self._follower.match, self._follower.seat) == (match, seat):
            return
        self.abandon("The game ended while the connection was down.")
        self.records.reopen(match)
        self._follower = Follower(self.player, match, seat, find_game)

    def _ask_for_a_place(self) -> list[ClientMessage]:
        unfinished: list[ClientMessage] = []
        if self._follower and not self._follower.finished:
            unfinished.append(self._follower.catch_up())
        if isinstance(self.wish, Enter):
            return [*unfinished, Attend(self.wish.tournament) if self._entry else self.wish]
        if self._room and self._follower:
            return [
                *unfinished,
                Seek(self.wish.game, self._room, self.wish.opponent, resume=bool(unfinished)),
            ]
        return [self.wish]

    def _follow(self, message: ServerMessage) -> list[ClientMessage]:
        follower = self._follower
        if follower is None:
            return []
        log = follower.log
        replies = follower.receive(message)
        if follower.log is not log:
            self.records.reopen(follower.match)
        if follower.finished and follower.match not in self.records:
            self.records[follower.match] = Record(follower.log)
            if isinstance(self.wish, Seek):
                self._leaving = len(self.records) == self.limit
                return [] if self._leaving else [Seek(self.wish.game, self._room, self.wish.opponent)]
        return replies

    def _hear_of_room(self, room: RoomStatus) -> None:
        if room.you is None:
            raise RefusedError("room_full", f"Room {room.room} already has two players.")
        self._room = room.room
        if room.playing:
            return
        alone = not all(member["present"] for member in room.members) or len(room.members) < 2
        if alone and room.public and self.records:
            self._report("The opponent has left.")
            self._leaving = True
        elif alone:
            where = "" if room.public else f" in room {room.room}"
            self._report(f"Waiting for an opponent at {room.game}{where}.")

    def _hear_of_tournament(self, status: TournamentStatus) -> None:
        self.tournament = status
        self._runs_played = {run for run in self._runs_played if run <= status.run}
        self._report(f"{status.name}: {status.text}")

    def _hear_of_entry(self, entry: EntryStatus) -> None:
        if self._entry is None or entry.text != self._entry.text:
            self._report(entry.text)
        self._entry = entry
        assert self.tournament is not None
        if entry.state not in ("not_entered", "entered", "next_run"):
            self._runs_played.add(self.tournament.run)
        # The latest run may not be over, and one that was cut off by an outage may never be heard to end.
        live = () if self.tournament.status in ("finished", "cancelled") else {self.tournament.run}
        enough = self.limit is not None and len(self._runs_played.difference(live)) >= self.limit
        self._leaving = enough or entry.state == "not_entered"

    def _report(self, text: str) -> None:
        if text != self._last_report:
            self._last_report = text
            self.report(text)
