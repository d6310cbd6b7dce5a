"""Keeping a visit going: listening, letting the player think, and dialling again."""

import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any

from crosstable.client.convoy import Convoy
from crosstable.client.keyboard import Keyboard
from crosstable.client.link import Link, ServerGoneError
from crosstable.client.visit import Visit
from crosstable.errors import CrosstableError, RefusedError
from crosstable.players.human import HumanPlayer
from crosstable.protocol.messages import (
    DISMISSALS,
    Events,
    Hello,
    Notice,
    Refused,
    Seated,
    Seek,
    ServerMessage,
    View,
)
from crosstable.referee.events import Ended

REDIAL_SECONDS = 30
REDIAL_SECONDS_IF_PLAY_RESUMES = 600
_SECONDS_AFTER_TOO_OFTEN = 0.5
_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 2.0


def redial_pauses() -> Iterator[float]:
    """Random, so that a room of bots does not dial in the same instant, and longer as the outage lasts."""
    lots, longest = random.Random(), _FIRST_PAUSE_SECONDS  # Bots may all have seeded the global one alike.
    while True:
        yield lots.uniform(0, longest)
        longest = min(2 * longest, _LONGEST_PAUSE_SECONDS)


class Stay:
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
