"""A stream to each other node of the hall, over NATS, which itself delivers at most once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

import nats.errors
from nats.aio.client import Client
from nats.aio.msg import Msg

from crosstable.errors import CrosstableError
from crosstable.server.cluster.stream import Stream

CONNECT_SECONDS = 3
# Far under NATS's usual limit of 1 MiB, so that it holds on whichever of its servers is dialled next.
MAX_PACKET_BYTES = 64 * 2**10
_EVICTED = b""

logger = logging.getLogger(__name__)


class Mesh:
    """A reliable stream to each other node, over NATS.

    Subjects are made of the ids of the hall and its nodes, and never of users' text.

    `heard` has the nodes from which a packet has come, this one among them, until its reader clears it.
    """

    def __init__(self, node: str) -> None:
        self.node = node
        self.streams: dict[str, Stream] = {}
        self.heard: set[str] = set()
        self.evicted = asyncio.Event()
        self.on_lines: Callable[[str, list[bytes]], None] = lambda node, lines: None
        self._prefix = ""
        self.client = Client()
        self._gone: set[str] = set()
        self._unsent: dict[str, list[bytes]] = {}
        self._packets: list[tuple[str, bytes]] = []
        self._wake = asyncio.Event()
        self._is_open = False
        self._last_error = ""

    async def open(self, hall: str, urls: str, seconds: float = CONNECT_SECONDS) -> None:
        """`urls` are those of one NATS server, or of several of one cluster with commas between."""
        self._prefix = f"crosstable.{hall}"
        try:
            servers = [each.strip() for each in urls.split(",")]
            if not all(
                urlsplit(each).scheme in ("nats", "tls") and urlsplit(each).hostname for each in servers
            ):
                raise ValueError
            connecting = self.client.connect(
                servers,
                error_cb=self._log_error,
                closed_cb=self._give_up,
                reconnect_time_wait=0.2,  # type: ignore[arg-type]
                max_reconnect_attempts=-1,
                ping_interval=2,
                max_outstanding_pings=3,
                **_decoded_login(servers),
            )
            await _within(seconds, connecting)
        except ValueError:
            raise CrosstableError("The address of NATS is written nats://HOST:PORT.") from None
        except (OSError, nats.errors.Error) as error:
            raise CrosstableError(
                f"Cannot reach NATS: {self._last_error or str(error) or 'no answer'}."
            ) from None
        await self.client.subscribe(f"{self._prefix}.{self.node}.*", cb=self._receive)
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(OSError, nats.errors.Error):
                await asyncio.wait_for(self.client.close(), CONNECT_SECONDS)

    def add(self, node: str) -> None:
        self.streams[node] = Stream()

    def remove(self, node: str) -> None:
        del self.streams[node]
        self._unsent.pop(node, None)
        self._gone.add(node)

    def send(self, node: str, line: bytes) -> None:
        self._unsent.setdefault(node, []).append(line)
        self._wake.set()

    def tick(self) -> None:
        """Ticks each stream, and sends this node an echo, which shows whether NATS works."""
        self._post(self.node, [b"echo"])
        for node, stream in self.streams.items():
            self._post(node, stream.tick())

    def _post(self, node: str, packets: Iterable[bytes]) -> None:
        self._packets += [(f"{self._prefix}.{node}.{self.node}", packet) for packet in packets]
        self._wake.set()

    async def send_for_ever(self) -> None:
        while await self._wake.wait():
            unsent, self._unsent = self._unsent, {}
            for node, lines in unsent.items():
                self._post(
                    node, self.streams[node].send(lines, min(MAX_PACKET_BYTES, self.client.max_payload))
                )
            self._wake.clear()
            packets, self._packets = self._packets, []
            for subject, packet in packets if self.client.is_connected else ():
                with suppress(OSError, nats.errors.Error):  # Its stream sends it again.
                    await self.client.publish(subject, packet)

    async def _receive(self, message: Msg) -> None:
        node, self._last_error = message.subject.rpartition(".")[2], ""
        if message.data == _EVICTED:
            self.evicted.set()
        elif node in self._gone:  # It may be unable to read the database, where that is written.
            self._post(node, [_EVICTED])
        else:
            self.heard.add(node)
            if node in self.streams:
                self.on_lines(node, self.streams[node].receive(message.data))

    async def _log_error(self, error: Exception) -> None:
        if (text := str(error) or "no answer") != self._last_error and self._is_open:
            logger.warning("NATS: %s", text)
        self._last_error = text

    async def _give_up(self) -> None:
        """After most errors that NATS itself reports, its client never dials again."""
        if self._is_open:
            logger.error("NATS has closed the connection: %s", self.client.last_error)
            self.evicted.set()


def _decoded_login(servers: list[str]) -> dict[str, Any]:
    """Options for `connect`, since nats-py sends the login in a URL without decoding its %40."""
    logins = {(url.username, url.password) for url in map(urlsplit, servers) if url.username is not None}
    if not any("%" in f"{user}{password}" for user, password in logins):
        return {}
    if len(logins) > 1:
        raise CrosstableError("If a login for NATS has a %, give the same one for all of its servers.")
    ((user, password),) = logins
    if password is None:
        return {"token": unquote(user)}
    return {"user": unquote(user), "password": unquote(password)}


async def _within(seconds: float, work: Awaitable[None]) -> None:
    """Unlike `asyncio.timeout` it cancels again, since Python 3.11's `wait_for` can swallow the first."""
    task = asyncio.ensure_future(work)
    try:
        if not (await asyncio.wait([task], timeout=seconds))[0]:
            raise TimeoutError
    finally:
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)
    task.result()
