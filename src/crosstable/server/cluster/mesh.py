"""A stream to each other node of the hall, over NATS, which itself delivers at most once."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from urllib.parse import urlsplit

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
    """Subjects are made of the ids of the hall and its nodes, and never of users' text.

    `heard` has the nodes from which a packet has come, this one among them, until its reader clears it.
    """

    def __init__(self, node: str) -> None:
        self.node = node
        self.streams: dict[str, Stream] = {}
        self.heard: set[str] = set()
        self.evicted = asyncio.Event()
        self.on_lines: Callable[[str, list[bytes]], None] = lambda node, lines: None
        self._prefix = ""
        self._client = Client()
        self._gone: set[str] = set()
        self._unsent: dict[str, list[bytes]] = {}
        self._packets: list[tuple[str, bytes]] = []
        self._wake = asyncio.Event()
        self._is_open = False
        self._complaint = ""

    async def open(self, hall: str, urls: str) -> None:
        """`urls` are those of one NATS server, or of several of one cluster with commas between."""
        self._prefix = f"crosstable.{hall}"
        try:
            servers = [each.strip() for each in urls.split(",")]
            if not all(
                urlsplit(each).scheme in ("nats", "tls") and urlsplit(each).hostname for each in servers
            ):
                raise ValueError
            async with asyncio.timeout(CONNECT_SECONDS):
                await self._client.connect(
                    servers,
                    error_cb=self._complain,
                    closed_cb=self._give_up,
                    reconnect_time_wait=0.2,  # type: ignore[arg-type]
                    max_reconnect_attempts=-1,
                    ping_interval=2,
                    max_outstanding_pings=3,
                )
        except ValueError:
            raise CrosstableError("The address of NATS is written nats://HOST:PORT.") from None
        except (OSError, nats.errors.Error) as error:
            raise CrosstableError(
                f"Cannot reach NATS: {self._complaint or str(error) or 'no answer'}."
            ) from None
        await self._client.subscribe(f"{self._prefix}.{self.node}.*", cb=self._receive)
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            with suppress(OSError, nats.errors.Error):
                await asyncio.wait_for(self._client.close(), CONNECT_SECONDS)

    def add(self, node: str) -> None:
        self.streams[node] = Stream()

    def remove(self, node: str) -> None:
        del self.streams[node]
        self._unsent.pop(node, None)
        self._gone.add(node)

    def send(self, node: str, line: bytes) -> None:
        self._unsent.setdefault(node, []).append(line)
        self._wake.set()

    def nudge(self) -> None:
        """Also sends this node a packet, which shows whether NATS works."""
        self._post(self.node, [b"echo"])
        for node, stream in self.streams.items():
            self._post(node, stream.nudge())

    def _post(self, node: str, packets: Iterable[bytes]) -> None:
        self._packets += [(f"{self._prefix}.{node}.{self.node}", packet) for packet in packets]
        self._wake.set()

    async def send_for_ever(self) -> None:
        while await self._wake.wait():
            unsent, self._unsent = self._unsent, {}
            for node, lines in unsent.items():
                self._post(
                    node, self.streams[node].send(lines, min(MAX_PACKET_BYTES, self._client.max_payload))
                )
            self._wake.clear()
            packets, self._packets = self._packets, []
            for subject, packet in packets if self._client.is_connected else ():
                with suppress(OSError, nats.errors.Error):  # Its stream sends it again.
                    await self._client.publish(subject, packet)

    async def _receive(self, message: Msg) -> None:
        node, self._complaint = message.subject.rpartition(".")[2], ""
        if message.data == _EVICTED:
            self.evicted.set()
        elif node in self._gone:  # It may be unable to read the database, where that is written.
            self._post(node, [_EVICTED])
        else:
            self.heard.add(node)
            if node in self.streams:
                self.on_lines(node, self.streams[node].receive(message.data))

    async def _complain(self, error: Exception) -> None:
        if (complaint := str(error) or "no answer") != self._complaint and self._is_open:
            logger.warning("NATS: %s", complaint)
        self._complaint = complaint

    async def _give_up(self) -> None:
        """After most errors that NATS itself reports, its client never dials again."""
        if self._is_open:
            logger.error("NATS has closed the connection: %s", self._client.last_error)
            self.evicted.set()
