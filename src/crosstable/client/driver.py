"""One trucker on a thread of its own, so that its thinking holds up no other on the same connection."""

from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread

from crosstable.client.follower import Follower, UnfollowableError
from crosstable.games.registry import find_game
from crosstable.players.trucking.trucker import Trucker
from crosstable.protocol.messages import ClientMessage, Seated, ServerMessage

_SECONDS_TO_WIND_UP = 1


class Driver:
    """`failure` is set once it cannot go on."""

    def __init__(self, trucker: Trucker, send: Callable[[ClientMessage], None]) -> None:
        self.failure: UnfollowableError | None = None
        self._trucker, self._send = trucker, send
        self._follower: Follower | None = None
        self._seated: Seated | None = None
        self._inbox: SimpleQueue[ServerMessage | None] = SimpleQueue()
        self._thread = Thread(target=self._drive, name="trucker", daemon=True)
        self._thread.start()

    def hear(self, message: ServerMessage) -> None:
        """A `Seated` must be this trucker's own."""
        self._inbox.put(message)

    def stop(self) -> None:
        self._inbox.put(None)
        self._thread.join(_SECONDS_TO_WIND_UP)

    def _drive(self) -> None:
        try:
            while message := self._inbox.get():
                if isinstance(message, Seated) and message.seat is not None and message != self._seated:
                    self._let_go()
                    self._seated = message
                    self._follower = Follower(self._trucker, message.match, message.seat, find_game)
                for reply in self._follower.receive(message) if self._follower else ():
                    self._send(reply)
        except UnfollowableError as error:
            self.failure = error
        finally:
            self._let_go()

    def _let_go(self) -> None:
        if self._follower:
            self._follower.abandon("The game is over.")
