"""A client's session on a server: one player or several, in a room or a tournament, at any game."""

import time
from collections.abc import Callable
from dataclasses import replace
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from crosstable.client.follower import WENT_BACK, Follower, UnfollowableError
from crosstable.client.local_games import LocalGames
from crosstable.client.venues import Venue
from crosstable.games.registry import FindGame
from crosstable.players.human import HumanPlayer
from crosstable.players.keyboard import Keyboard
from crosstable.players.processes.process import BotProcess
from crosstable.players.processes.terminal import POLL_SECONDS
from crosstable.protocol.messages import (
    ClientMessage,
    Events,
    Refused,
    RoomStatus,
    Seated,
    ServerMessage,
    TournamentStatus,
    View,
    YourTurn,
)
from crosstable.referee.events import Ended

Send = Callable[[ClientMessage], None]
Item = TypeVar("Item")

_SECONDS_TO_WIND_UP = 1
# For a bot's process that is still thinking when its game ends, though not by its own clock.
_SECONDS_TO_NOTICE_THE_END = 60
_OUT_OF_TIME = "Your bot ran out of time and lost. It can play on only once it has answered."


def next_in(inbox: SimpleQueue[Item], meanwhile: Callable[[], None]) -> Item:
    while True:
        try:
            return inbox.get(timeout=POLL_SECONDS)
        except Empty:
            meanwhile()


class Session:
    """A client's players at one venue, from asking for a place until there is no more to play."""

    def __init__(self, venue: Venue, games: LocalGames, send: Send) -> None:
        self._hung_up = False
        self._venue, self._games, self._send = venue, games, send
        seat_type = _ThreadedSeat if venue.takes_several else _Seat
        self._seats = {name: seat_type(player, games.find, send) for name, player in venue.players.items()}
        # Kept by `overhear`: our seats, and the matches that have ended or in which one ran out of time.
        self._places: dict[tuple[str, int | None], _Seat] = {}
        self._ended: set[str] = set()
        self._timed_out: set[str] = set()
        self._warns_of_timeout = not venue.takes_several
        for player in venue.players.values():
            if isinstance(player, HumanPlayer):
                player.read_line, self._warns_of_timeout = Keyboard(self._is_too_late).read_line, False

    @property
    def done(self) -> bool:
        """The news of a cancellation or an exit can come before the end of the game that it cuts off."""
        return self._venue.leaving and not self._venue.scorebook.unrecorded

    @property
    def has_processes(self) -> bool:
        return any(seat.process for seat in self._seats.values())

    def overhear(self, message: ServerMessage) -> None:
        """On the thread that listens: notes what cannot wait until a player has finished thinking."""
        if isinstance(message, Seated) and message.playing:
            seat = self._places[message.match, message.seat] = self._seat_for(message)
            seat.overhear_seating(message.match)
            self._ended.discard(message.match)  # A restored backup can bring a game back.
            self._timed_out.discard(message.match)
        if isinstance(message, YourTurn) and (place := (message.match, message.seat)) in self._places:
            self._places[place].offered_at = time.monotonic()
        if isinstance(message, Events | View):
            for event in message.events:
                self._note(message.match, event)

    def receive(self, message: ServerMessage) -> None:
        """Raises CrosstableError when the server turns a player away, or one cannot follow its game."""
        if isinstance(message, RoomStatus | TournamentStatus) and message.coded_games is not None:
            self._games.compare(message.coded_games)
        venue, recorded = self._venue, len(self._venue.scorebook.records)
        for reply in (*venue.scorebook.receive(message), *venue.receive(message)):
            self._send(reply)
        if not isinstance(message, Seated):
            for seat in self._seats.values():
                seat.hear(message)
        elif message.playing:
            self._seat_for(message).hear(message)
        for reply in venue.after_game() if len(venue.scorebook.records) > recorded else ():
            self._send(reply)

    def show_pending_output(self) -> None:
        for seat in () if self._venue.takes_several else self._seats.values():
            seat.show_pending_output()

    def hang_up(self) -> None:
        """From any thread: nobody is to go on waiting for a person or a process."""
        self._hung_up = True
        for seat in self._seats.values():
            seat.hang_up()

    def close(self, why: str) -> None:
        for seat in self._seats.values():
            seat.leave(why)

    def _seat_for(self, seated: Seated) -> "_Seat":
        return self._seats[seated.name if seated.name in self._seats else None]

    def _note(self, match: str, event: dict[str, Any]) -> None:
        if event["type"] == Ended.type:
            self._ended.add(match)
            for seat in self._seats.values():
                seat.overhear_ending(match)
        elif event.get("reason") == "timeout" and (place := (match, event.get("seat"))) in self._places:
            seat = self._places.pop(place)
            seat.overran = match
            self._timed_out.add(match)
            if self._warns_of_timeout and not seat.process:
                self._venue.report(_OUT_OF_TIME)

    def _is_too_late(self) -> bool:
        match = self._venue.scorebook.latest
        return self._hung_up or match in self._ended or match in self._timed_out


class _Seat:
    """One player, at one match after another."""

    def __init__(self, player: Any, find_game: FindGame, send: Send) -> None:
        self._player, self._find_game, self._send = player, find_game, send
        self._follower: Follower | None = None
        self.process = player if isinstance(player, BotProcess) else None
        if self.process and self.process.terminal:
            self.process.terminal.deadline = self._deadline
        # What the listening thread has overheard, which this one may not have come to yet.
        self.overran: str | None = None
        self.offered_at = 0.0
        self._latest_match, self._ended_at = "", inf

    def overhear_seating(self, match: str) -> None:
        self._latest_match, self._ended_at = match, inf
        if self.overran == match:  # A restored backup can bring a game back.
            self.overran = None

    def overhear_ending(self, match: str) -> None:
        if match == self._latest_match:
            self._ended_at = time.monotonic()

    def hear(self, message: ServerMessage) -> None:
        """A `Seated` must be this player's own."""
        place = self._follower and (self._follower.match, self._follower.seat)
        match message:
            case Seated(match, int() as seat) if (match, seat) != place:
                self._abandon("The game ended while the connection was down.")
                self._follower = Follower(self._player, match, seat, self._find_game)
            case Refused("not_found", match=match) if place and match == place[0]:
                self._abandon(WENT_BACK)
            case YourTurn(match) if self.process and match == self.overran:
                return
            case YourTurn(seconds=float() | int() as seconds):
                waited = round(time.monotonic() - self.offered_at, 2) if self.offered_at else 0
                message = replace(message, seconds=max(0, seconds - waited))
        follower = self._follower
        was_playing = follower and not follower.finished
        for reply in follower.receive(message) if follower else ():
            self._send(reply)
        if self.process and was_playing and follower and follower.finished:
            self.process.revive()  # Now, or its loading would count against its next game's clock.

    def show_pending_output(self) -> None:
        if self.process:
            self.process.show_pending_output()

    def hang_up(self) -> None:
        if self.process and self.process.terminal:
            self.process.terminal.hang_up()

    def _deadline(self) -> float:
        """For its process. The server's clock decides, since a director can pause or change it."""
        follower = self._follower
        if self.overran and not (follower and follower.match == self.overran and follower.is_out):
            return 0
        return inf if follower and follower.finished else self._ended_at + _SECONDS_TO_NOTICE_THE_END

    def leave(self, why: str) -> None:
        self._abandon(why)

    def _abandon(self, why: str) -> None:
        follower, self._follower = self._follower, None
        if follower:
            follower.abandon(why)
            if self.overran == follower.match:
                self.overran = None


class _ThreadedSeat(_Seat):
    """A player on a thread of its own, so that its thinking holds up no other on the same connection."""

    def __init__(self, player: Any, find_game: FindGame, send: Send) -> None:
        super().__init__(player, find_game, send)
        self._failure: UnfollowableError | None = None
        self._inbox: SimpleQueue[ServerMessage | None] = SimpleQueue()
        self._thread = Thread(target=self._play, name="seat", daemon=True)
        self._thread.start()

    def hear(self, message: ServerMessage) -> None:
        if self._failure:
            raise self._failure
        self._inbox.put(message)

    def leave(self, why: str) -> None:
        self._inbox.put(None)
        self._thread.join(_SECONDS_TO_WIND_UP)
        self.hang_up()
        if self.process:
            self._thread.join()

    def _play(self) -> None:
        try:
            while message := next_in(self._inbox, self.show_pending_output):
                super().hear(message)
        except UnfollowableError as error:
            self._failure = error
        finally:
            self._abandon("The game is over.")
