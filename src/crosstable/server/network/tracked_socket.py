"""An accepted socket that has a deadline, and tells whoever counts it when it closes."""

import asyncio
import socket
from contextlib import suppress
from typing import Protocol

from crosstable.server.clock import Alarm, Clock
from crosstable.server.network.socket_shares import SocketShares


class Tracker(Protocol):
    """What a socket needs of whoever accepted it."""

    clock: Clock
    shares: "SocketShares[TrackedSocket]"

    def release(self, tracked: "TrackedSocket") -> None: ...

    def note_refusal(self, limit: str, address: str) -> None: ...


class TrackedSocket(socket.socket):
    """A connection's socket. Only the socket outlasts the handshakes, whichever protocol speaks on it."""

    def __init__(self, accepted: socket.socket, address: str, tracker: Tracker) -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self.setblocking(False)
        self.address = address
        self.transport: asyncio.Transport | None = None
        # The requests that it has made and that are not yet dealt with. A WebSocket's never is.
        self.unanswered = 0
        # What the application allows the body of the latest, where that is more than usual.
        self.body_limit = 0
        self._tracker = tracker
        self._deadline: Alarm | None = None

    def allow(self, seconds: float) -> None:
        """Unless it moves on within this time, it is cut off."""
        self._cancel_deadline()
        clock = self._tracker.clock
        self._deadline = clock.call_at(clock.now() + seconds, self._expire)
        self.pass_to(None)

    def upgrade(self) -> None:
        """From here on heartbeats watch over it."""
        self._cancel_deadline()

    def pass_to(self, holder: str | None) -> None:
        """A WebSocket that has said hello is held by its account, or by "" if it has none."""
        if self in self._tracker.shares:
            self._tracker.shares.put(self, self.address, holder)

    def note_refusal(self, limit: str) -> None:
        self._tracker.note_refusal(limit, self.address)

    def cut_off(self) -> None:
        self._leave()
        if self.transport:
            self.transport.abort()
        else:
            # The event loop may own the descriptor already, so the handshake is made to fail instead.
            self.shutdown(socket.SHUT_RDWR)

    def shutdown(self, how: int) -> None:
        """Windows' event loop would never close a socket whose shutdown failed, as it does after a reset."""
        with suppress(OSError):
            super().shutdown(how)

    def close(self) -> None:
        self._leave()
        super().close()

    def detach(self) -> int:
        """uvloop closes the descriptor itself, and says so by this."""
        self._leave()
        return super().detach()

    def _expire(self) -> None:
        if self in self._tracker.shares:
            self.note_refusal("deadline")
        self.cut_off()

    def _leave(self) -> None:
        self._cancel_deadline()
        self._tracker.release(self)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None
