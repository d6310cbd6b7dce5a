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

import uvicorn

from crosstable.server.network.bounded_http import BoundedHttp
from crosstable.server.network.places import Places
from crosstable.server.network.socket_limits import SocketLimits
from crosstable.server.network.turning_away import TurningAway, https_only, refusal

Network = IPv4Network | IPv6Network

# Beyond these, a connection that is refused is closed without being told why.
MAX_BEING_TOLD = 32
_TELLING_SECONDS = 2
_ACCEPTS_AT_ONCE = 64
_RETRY_SECONDS = 0.25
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


class Place(socket.socket):
    """A connection's socket. Only the socket outlasts the handshakes, whichever protocol speaks on it."""

    def __init__(self, accepted: socket.socket, address: str, gate: "Gate") -> None:
        super().__init__(accepted.family, accepted.type, accepted.proto, accepted.detach())
        self.setblocking(False)
        self.address = address
        self.transport: asyncio.Transport | None = None
        self._gate = gate
        self._deadline: asyncio.TimerHandle | None = None

    def allow(self, seconds: float) -> None:
        """Unless it moves on within this time, it is cut off."""
        self._cancel_deadline()
        self._deadline = asyncio.get_running_loop().call_later(seconds, self._expire)
        self.pass_to(None)

    def upgrade(self) -> None:
        """From here on heartbeats watch over it."""
        self._cancel_deadline()

    def pass_to(self, holder: str | None) -> None:
        """A WebSocket that has said hello is held by its account, or by "" if it has none."""
        if self in self._gate.places:
            self._gate.places.put(self, self.address, holder)

    def note_refusal(self, limit: str) -> None:
        self._gate.note_refusal(limit, self.address)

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
        if self in self._gate.places:
            self.note_refusal("deadline")
        self.cut_off()

    def _leave(self) -> None:
        self._cancel_deadline()
        self._gate.release(self)

    def _cancel_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


class Gate:
    """At a limit, a newcomer takes the place of a connection that must give way, or else is refused."""

    def __init__(
        self,
        server: uvicorn.Server,
        limits: SocketLimits,
        tls: ssl.SSLContext | None,
        proxies: Sequence[Network],
    ) -> None:
        self.refusals = Counter(dict.fromkeys(_LOGGED, 0))
        self.places: Places[Place] = Places(limits.kept_per_holder)
        self._server, self._limits, self._tls, self._proxies = server, limits, tls, proxies
        self._being_told: set[Place] = set()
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

    def cut_off_all(self) -> None:
        for place in [*self.places.all(), *self._being_told]:
            place.cut_off()

    def release(self, place: Place) -> None:
        self._being_told.discard(place)
        self.places.remove(place)

    def note_refusal(self, limit: str, address: str) -> None:
        self.refusals[limit] += 1
        # Browsers open connections that they may never use, so a missed deadline is no news.
        logger.log(logging.DEBUG if limit == "deadline" else logging.WARNING, _LOGGED[limit], address)

    def _admit(self, accepted: socket.socket, peer: tuple[str, int]) -> None:
        place = Place(accepted, peer[0], self)
        if (limit := self._make_room(place)) is None:
            self.places.put(place, place.address)
            place.allow(self._limits.head_seconds)
            self._open(place, partial(BoundedHttp, self._server, place, self._limits))
            return
        place.note_refusal(limit)
        if len(self._being_told) < MAX_BEING_TOLD:
            self._being_told.add(place)
            place.allow(_TELLING_SECONDS)
            self._open(place, partial(TurningAway, lambda _: refusal(503, "busy", _FULL[limit])))
        else:
            place.close()

    def _make_room(self, place: Place) -> str | None:
        """Returns the limit that stands in the way, if one does."""
        has_its_share = self.places.at(place.address) >= self._limits.connections_per_address
        if has_its_share and not self._is_exempt(place):
            limit, rival = "address", self.places.next_to_go(place.address)
        elif len(self.places) >= self._limits.connections:
            limit, rival = "connections", self.places.next_to_go()
        else:
            return None
        if rival is None:
            return limit
        rival.note_refusal("displaced")
        rival.cut_off()
        return None

    def _is_exempt(self, place: Place) -> bool:
        """The server's own machine, and a proxy, which speaks for many."""
        address = ip_address(place.address)
        return place.address == place.getsockname()[0] or any(address in proxy for proxy in self._proxies)

    def _open(self, place: Place, protocol: Callable[[], asyncio.Protocol]) -> None:
        handshake = asyncio.create_task(self._shake_hands(place, protocol))
        self._handshakes.add(handshake)
        handshake.add_done_callback(self._handshakes.remove)

    async def _shake_hands(self, place: Place, protocol: Callable[[], asyncio.Protocol]) -> None:
        tls = self._tls
        if tls and await _first_byte(place) != _TLS_HANDSHAKE:
            tls, protocol = None, partial(TurningAway, https_only)
        with suppress(OSError):  # A browser that does not trust the certificate hangs up, for one.
            loop = asyncio.get_running_loop()
            place.transport, _ = await loop.connect_accepted_socket(protocol, place, ssl=tls)


async def _first_byte(place: Place) -> bytes:
    """It is left unread. Windows' event loop cannot wait for a socket without reading it, so this polls."""
    pause = 0.001
    while True:
        try:
            return place.recv(1, socket.MSG_PEEK)
        except BlockingIOError:
            await asyncio.sleep(pause)
            pause = min(2 * pause, 0.5)
        except OSError:
            return b""
