"""Keeping a session going: listening, letting the players think, and dialling again."""

import random
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Event, Thread

from crosstable.client.link import Link, ServerGoneError
from crosstable.client.local_games import LocalGames
from crosstable.client.session import Session, next_in
from crosstable.client.venues import Venue
from crosstable.errors import CrosstableError, RefusedError
from crosstable.protocol.messages import DISMISSALS, Hello, Notice, ServerMessage

_FIRST_PAUSE_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 2.0
_SECONDS_TO_STOP_A_PROCESS = 15


def redial_pauses() -> Iterator[float]:
    """Random, so that a room of bots does not dial in the same instant, and longer as the outage lasts."""
    lots, longest = random.Random(), _FIRST_PAUSE_SECONDS  # Bots may all have seeded the global one alike.
    while True:
        yield lots.uniform(0, longest)
        longest = min(2 * longest, _LONGEST_PAUSE_SECONDS)


class ReconnectingClient:
    """The loop that keeps a session connected, and dials again when the server is lost.

    The player thinks on a thread of its own, so that the caller's can answer heartbeats meanwhile.
    """

    def __init__(
        self, server: str, hello: Hello, venue: Venue, games: LocalGames, redial: float | None
    ) -> None:
        self._server, self._venue, self._redial = server, venue, redial
        self._link = Link(server, hello)
        self._hello = replace(hello, guest_key=self._link.welcome.guest_key)
        self._session = Session(venue, games, lambda message: self._link.send(message))
        self._inbox: SimpleQueue[ServerMessage | BaseException] = SimpleQueue()
        self._finished = Event()
        self._error: BaseException | None = None

    def run(self) -> None:
        Thread(target=self._think, name="player", daemon=True).start()
        try:
            while not self._finished.is_set():
                self._listen()
        except (CrosstableError, KeyboardInterrupt) as error:
            self._inbox.put(error)
            self._session.hang_up()
            # A player who is not deep in thought gets to hear of it, and a process that is gets stopped.
            self._finished.wait(_SECONDS_TO_STOP_A_PROCESS if self._session.has_processes else 1)
            raise
        finally:
            self._link.close()
        if self._error:
            raise self._error

    def _listen(self) -> None:
        self._inbox.put(self._link.welcome)
        try:
            while True:
                message = self._link.receive()
                if isinstance(message, Notice) and message.reason in DISMISSALS:
                    raise RefusedError(message.reason, message.message)
                self._session.overhear(message)
                self._inbox.put(message)
        except ServerGoneError as error:
            # The last message before the connection closed may have ended the session.
            if not self._finished.wait(0.1):
                self._dial_again(error)

    def _dial_again(self, error: ServerGoneError) -> None:
        seconds = self._venue.redial_seconds if self._redial is None else self._redial
        if seconds:
            self._venue.report(f"{error} Reconnecting for up to {seconds:g} s; Ctrl-C gives up.")
        give_up, pauses = time.monotonic() + seconds, redial_pauses()
        while time.monotonic() < give_up:
            if self._finished.wait(next(pauses)):
                return
            with suppress(ServerGoneError):
                self._link = Link(self._server, self._hello)
                self._venue.report("Connected again.")
                return
        raise error

    def _think(self) -> None:
        try:
            while not self._session.done:
                message = next_in(self._inbox, self._session.show_pending_output)
                if isinstance(message, BaseException):
                    raise message
                self._session.receive(message)
            self._session.close("The game is over.")
        except BaseException as error:
            self._error = error
            self._session.close(str(error) or "The game was interrupted.")
        finally:
            self._finished.set()
            self._link.close()
