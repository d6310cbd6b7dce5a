"""Accepts connections, and counts each from before its TLS handshake until its socket is closed."""

import asyncio
import logging
import socket
import ssl
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_address

from crosstable.server.clock import Clock
from crosstable.server.network.socket_limits import SocketLimits
from crosstable.server.network.socket_shares import SocketShares
from crosstable.server.network.tracked_socket import TrackedSocket
from crosstable.server.network.turning_away import TurningAway, https_only, refusal

Network = IPv4Network | IPv6Network

# Beyond these, a connection that is refused is closed without being told why.
MAX_BEING_TOLD = 32
_ACCEPTS_AT_ONCE = 64
_RETRY_SECONDS = 0.25
_CLOSING_POLLS, _POLL_SECONDS = 50, 0.02
_TLS_HANDSHAKE = b"\x16"
_FULL = {
    "connections": "The server has as many connections as it can take; try again soon.",
    "address": "The server has too many connections from your address; close some, or try again soon.",
}
# Each has a sentence of its own, so that a flood of one does not silence the others in the log.
_LOGGED = {
    "connections": "Refused %s: the server has reached --max-connections.",
    "address": "Refused %s: it has reached --max-connections-per-address.",
    "displaced": "Closed a connection of %s, to make room.",
    "deadline": "Closed a connection of %s that was too slow over its request.",
    "headers": "Refused a request of %s: its headers are too large.",
}

logger = logging.getLogger(__name__)


class SocketAcceptor:
    """The accept loop, which enforces the limits on connections.

    At a limit, a newcomer takes the place of a connection that must give way, or else is refused.
    """

    def __init__(
        self,
        protocol_for: Callable[[TrackedSocket], asyncio.Protocol],
        limits: SocketLimits,
        tls: ssl.SSLContext | None,
        proxies: Sequence[Network],
    ) -> None:
        self.clock = limits.clock or Clock()
        self.refusals = Counter(dict.fromkeys(_LOGGED, 0))
        self.shares: SocketShares[TrackedSocket] = SocketShares(limits.kept_per_holder)
        self._protocol_for, self._limits, self.tls, self._proxies = protocol_for, limits, tls, proxies
        self._being_told: set[TrackedSocket] = set()
        self._handshakes: set[asyncio.Task[None]] = set()

    async def accept_for_ever(self, listener: socket.socket) -> None:
        listener.setblocking(False)
        loop, failing = asyncio.get_running_loop(), False
        while True:
            try:
                self._admit(*await loop.sock_accept(listener))
                if failing:
                    logger.warning("Connections are accepted again.")
                    failing = False
                for _ in range(_ACCEPTS_AT_ONCE):
                    self._admit(*listener.accept())
            except (BlockingIOError, ConnectionError):
                pass
            except OSError as error:
                if not failing:
                    logger.error("Cannot accept connections for now: %s.", error.strerror)
                    failing = True
                await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(0)

    async def close_all(self) -> None:
        """Each has a moment to finish its request, or its WebSocket's closing handshake."""
        for _ in range(_CLOSING_POLLS):
            for tracked in self.shares.all():
                if not tracked.transport:
                    tracked.cut_off()
                elif not (tracked.unanswered or tracked.transport.is_closing()):
                    tracked.transport.close()
            if not self.shares:
                break
            await asyncio.sleep(_POLL_SECONDS)
        for tracked in [*self.shares.all(), *self._being_told]:
            tracked.cut_off()

    def release(self, tracked: TrackedSocket) -> None:
        self._being_told.discard(tracked)
        self.shares.remove(tracked)

    def note_refusal(self, limit: str, address: str) -> None:
        self.refusals[limit] += 1
        # Browsers open connections that they may never use, so a missed deadline is no news.
        logger.log(logging.DEBUG if limit == "deadline" else logging.WARNING, _LOGGED[limit], address)

    def _admit(self, accepted: socket.socket, peer: tuple[str, int]) -> None:
        tracked = TrackedSocket(accepted, peer[0], self)
        if (limit := self._make_room(tracked)) is None:
            self.shares.put(tracked, tracked.address)
            tracked.allow(self._limits.head_seconds)
            self._open(tracked, partial(self._protocol_for, tracked))
            return
        tracked.note_refusal(limit)
        if len(self._being_told) < MAX_BEING_TOLD:
            self._being_told.add(tracked)
            tracked.allow(self._limits.refusal_seconds)
            self._open(tracked, partial(TurningAway, lambda _: refusal(503, "busy", _FULL[limit])))
        else:
            tracked.close()

    def _make_room(self, tracked: TrackedSocket) -> str | None:
        """Returns the limit that stands in the way, if one does."""
        has_its_share = self.shares.at(tracked.address) >= self._limits.connections_per_address
        if has_its_share and not self._is_exempt(tracked):
            limit, rival = "address", self.shares.next_to_go(tracked.address)
        elif len(self.shares) >= self._limits.connections:
            limit, rival = "connections", self.shares.next_to_go()
        else:
            return None
        if rival is None:
            return limit
        rival.note_refusal("displaced")
        rival.cut_off()
        return None

    def _is_exempt(self, tracked: TrackedSocket) -> bool:
        """The server's own machine, and a proxy, which speaks for many."""
        address = ip_address(tracked.address)
        return tracked.address == tracked.getsockname()[0] or any(address in proxy for proxy in self._proxies)

    def _open(self, tracked: TrackedSocket, protocol: Callable[[], asyncio.Protocol]) -> None:
        handshake = asyncio.create_task(self._shake_hands(tracked, protocol))
        self._handshakes.add(handshake)
        handshake.add_done_callback(self._handshakes.remove)

    async def _shake_hands(self, tracked: TrackedSocket, protocol: Callable[[], asyncio.Protocol]) -> None:
        tls = self.tls
        if tls and await _first_byte(tracked) != _TLS_HANDSHAKE:
            tls, protocol = None, partial(TurningAway, https_only)
        with suppress(OSError):  # A browser that does not trust the certificate hangs up, for one.
            loop = asyncio.get_running_loop()
            tracked.transport, _ = await loop.connect_accepted_socket(protocol, tracked, ssl=tls)


async def _first_byte(tracked: TrackedSocket) -> bytes:
    """It is left unread. Windows' event loop cannot wait for a socket without reading it, so this polls."""
    pause = 0.001
    while True:
        try:
            return tracked.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            await asyncio.sleep(pause)
            pause = min(2 * pause, 0.5)
        except OSError:
            return b""
