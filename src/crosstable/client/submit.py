"""Putting a local player on a server."""

import random
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, Literal

from crosstable.client.address import clear_warning, is_in_the_clear
from crosstable.client.convoy import Convoy
from crosstable.client.keyboard import Keyboard
from crosstable.client.link import Link, ServerGoneError
from crosstable.client.visit import Visit
from crosstable.errors import CrosstableError, RefusedError
from crosstable.games.registry import is_truckin
from crosstable.games.truckin.settings import MAX_TRUCKS
from crosstable.players.human import HumanPlayer
from crosstable.players.loading import load_either, load_trucker
from crosstable.players.player import Player
from crosstable.players.searching import warm_up_for
from crosstable.players.trucking.attendant import check_truck
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol.messages import (
    DISMISSALS,
    VERSION,
    Enter,
    Events,
    Hello,
    Notice,
    Refused,
    Seated,
    Seek,
    ServerMessage,
    View,
)
from crosstable.protocol.names import clean_name
from crosstable.referee.events import Ended, distinct_names
from crosstable.referee.record import Record
from crosstable.text import to_standard_error

REDIAL_SECONDS = 30
REDIAL_SECONDS_IF_PLAY_RESUMES = 600
_SECONDS_AFTER_TOO_OFTEN = 0.5
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 2.0


def submit_player(
    player: Player | Trucker | str | Sequence[Trucker | str],
    server: str = "localhost",
    *,
    name: str | None = None,
    game: str | None = None,
    room: str | None = None,
    opponent: str | None = None,
    games: int = 1,
    settings: Mapping[str, Any] | None = None,
    begin: int | None = None,
    token: str | None = None,
    tournament: str | None = None,
    runs: int | None = None,
    redial: float | None = None,
    report: Callable[[str], None] = to_standard_error,
) -> list[Record]:
    """Play on a server, and return the records of the games.

    By default the player meets whoever next asks for the same `game` (classic); or whoever names the same
    `room`; or a house bot, the `opponent`. They play `games` games, swapping sides. With a `tournament`,
    which needs a `token`, it stays for all rounds of all runs, or of `runs` runs. Without a token it plays
    as a guest, under its own name or `name`.

    A `Trucker`, or a list of them, joins the Truckin' room in `room`, or creates one. Its creator can
    give the game's `settings`, house truckers as an `opponent` (with commas between several), and the number
    of players with which to `begin`.

    A `server` that made its own certificate is named with its fingerprint: `https://host:port#fingerprint`.

    News of the connection goes to `report`. A server that is lost is dialled again for `redial` seconds:
    30, or 600 in a tournament that resumes after a failure. Raises CrosstableError if it stays away or
    turns the player down.
    """
    trucking = is_truckin(game or "")
    if tournament and ((game and not trucking) or room or opponent or settings or begin):
        raise CrosstableError("A tournament chooses the games and the opponents; leave those out.")
    if tournament and not token:
        raise CrosstableError("A tournament needs a bot token; create one on the server's Account page.")
    if games < 1 or (runs is not None and runs < 1):
        raise CrosstableError("The number of games or runs must be at least 1.")
    if begin is not None and not 1 <= begin <= MAX_TRUCKS:
        raise CrosstableError(f"A game begins with 1 to {MAX_TRUCKS} players.")
    given = list(player) if isinstance(player, list | tuple) else [player]
    if len(given) != 1 and (tournament or not given):
        raise CrosstableError("Give one player; only a Truckin' room takes several.")
    players = [(load_trucker if trucking or given[1:] else load_either)(each) for each in given]
    first, names = players[0], distinct_names([name or str(each.ask_player_name()) for each in players])
    truckers = [each for each in players if isinstance(each, Trucker)]
    for trucker in truckers:
        check_truck(trucker)
    visit: Visit | Convoy
    if tournament:
        visit = Visit(first, Enter(tournament), runs, report)
    elif truckers:
        if game and not trucking:
            raise CrosstableError(f"A Trucker plays only truckin, not {game}.")
        house = opponent.split(",") if opponent else []
        begin = begin or (len(truckers) + len(house) if house and room is None else None)
        asked: Sequence[str | None] = [clean_name(each) for each in names] if truckers[1:] else [None]
        convoy = dict(zip(asked, truckers, strict=True))
        visit = Convoy(convoy, room, dict(settings or {}), house, begin, games, report)
    elif settings or begin:
        raise CrosstableError("Only a Truckin' room takes settings, or a number to begin with.")
    else:
        visit = Visit(first, Seek(game, room, opponent), games, report)
    if token and is_in_the_clear(server):
        report(clear_warning(server, "token"))
    warm_up_for(first)
    _Client(server, Hello(VERSION, token, names[0], kind=_kind(first), mode="events"), visit, redial).run()
    return list(visit.records.values())


def _kind(player: object) -> Literal["person", "bot"]:
    return "person" if isinstance(player, HumanPlayer) else "bot"


def redial_pauses() -> Iterator[float]:
    """Random, so that a room of bots does not dial in the same instant, and longer as the outage lasts."""
    lots, longest = random.Random(), _FIRST_PAUSE_SECONDS  # Bots may all have seeded the global one alike.
    while True:
        yield lots.uniform(0, longest)
        longest = min(2 * longest, _LONGEST_PAUSE_SECONDS)


class _Client:
    """The player thinks on a thread of its own, so that the caller's can answer heartbeats meanwhile."""

    def __init__(self, server: str, hello: Hello, visit: Visit | Convoy, redial: float | None) -> None:
        self._server = server
        self._visit = visit
        self._redial = redial
        self._link = Link(server, hello)
        self._hello = replace(hello, guest_key=self._link.welcome.guest_key)
        self._inbox: SimpleQueue[ServerMessage | BaseException] = SimpleQueue()
        self._finished = Event()
        self._error: BaseException | None = None
        self._ended: set[str] = set()
        self._seats: set[tuple[str, int | None]] = set()
        self._hung_up = False
        if isinstance(visit, Convoy):
            visit.set_off(lambda message: self._link.send(message))
        elif isinstance(visit.player, HumanPlayer):
            visit.player.read_line = Keyboard(lambda: self._hung_up or visit.match in self._ended).read_line

    def run(self) -> None:
        Thread(target=self._think, name="player", daemon=True).start()
        try:
            while not self._finished.is_set():
                self._listen()
        except (CrosstableError, KeyboardInterrupt) as error:
            self._inbox.put(error)
            self._hung_up = True
            self._finished.wait(1)  # A player who is not deep in thought gets to hear of it.
            raise
        finally:
            self._link.close()
        if self._error:
            raise self._error

    def _listen(self) -> None:
        self._inbox.put(self._link.welcome)
        try:
            while True:
                self._pass_on(self._link.receive())
        except ServerGoneError as error:
            # The last words before the line went dead may have ended the visit.
            if not self._finished.wait(0.1):
                self._dial_again(error)

    def _pass_on(self, message: ServerMessage) -> None:
        """Notes here what cannot wait until the player has finished thinking."""
        if isinstance(message, Notice) and message.reason in DISMISSALS:
            raise RefusedError(message.reason, message.message)
        if isinstance(message, Seated) and message.playing:
            self._seats.add((message.match, message.seat))
            self._ended.discard(message.match)  # A restored backup can bring a game back.
        if isinstance(message, Events | View):
            for event in message.events:
                self._note(message.match, event)
        self._inbox.put(message)

    def _note(self, match: str, event: dict[str, Any]) -> None:
        if event["type"] == Ended.type:
            self._ended.add(match)
        if event.get("reason") != "timeout" or self._hello.kind != "bot" or isinstance(self._visit, Convoy):
            return
        seat = (match, event.get("seat"))
        if seat in self._seats:
            self._seats.remove(seat)
            self._visit.report("Your bot ran out of time and lost. It can play on only once it has answered.")

    def _dial_again(self, error: ServerGoneError) -> None:
        default = REDIAL_SECONDS_IF_PLAY_RESUMES if self._visit.resumes else REDIAL_SECONDS
        seconds = default if self._redial is None else self._redial
        if seconds:
            self._visit.report(f"{error} Reconnecting for up to {seconds:g} s; Ctrl-C gives up.")
        give_up, pauses = time.monotonic() + seconds, redial_pauses()
        while time.monotonic() < give_up:
            if self._finished.wait(next(pauses)):
                return
            with suppress(ServerGoneError):
                self._link = Link(self._server, self._hello)
                self._visit.report("Connected again.")
                return
        raise error

    def _think(self) -> None:
        seek = None
        try:
            while not self._visit.done:
                message = self._inbox.get()
                if isinstance(message, BaseException):
                    raise message
                if (
                    seek
                    and isinstance(message, Refused)
                    and message.reason == "too_often"
                    and not message.match
                ):
                    time.sleep(_SECONDS_AFTER_TOO_OFTEN)  # A long series of games is slowed, and not ended.
                    self._link.send(seek)
                    continue
                for reply in self._visit.receive(message):
                    seek = reply if isinstance(reply, Seek) and isinstance(self._visit, Visit) else seek
                    self._link.send(reply)
        except BaseException as error:
            self._error = error
            self._visit.abandon(str(error) or "The game was interrupted.")
        finally:
            self._finished.set()
            self._link.close()
