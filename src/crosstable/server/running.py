"""A hall on a socket, from start to stop."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from filelock import FileLock, Timeout

from crosstable.errors import CrosstableError
from crosstable.protocol.messages import STOPPING
from crosstable.protocol.wire import MAX_CLIENT_FRAME_BYTES
from crosstable.server import letters
from crosstable.server.app import create_app
from crosstable.server.clock import Clock
from crosstable.server.hall import Cluster, Hall
from crosstable.server.network import certificates
from crosstable.server.network.addresses import HallUrl, listen, urls_of
from crosstable.server.network.gate import Gate, Network
from crosstable.server.network.line import Line
from crosstable.server.network.socket_limits import SocketLimits, room_for
from crosstable.server.operations.logs import RequestLog
from crosstable.server.operations.metrics import Metrics
from crosstable.store.engines import describe

_FAREWELL = letters.Dismiss(STOPPING, "The server is stopping. Every move so far is saved.")
_SECONDS_TO_FINISH = 1.0

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """`tls` is a certificate and its key, or True for a pair that the server makes and keeps.

    In a `cluster` nothing is stored at `data`, but such a pair is still kept beside it.
    """

    data: Path
    variations: Path
    host: str
    port: int
    public_url: str | None = None
    clock: Clock = field(default_factory=Clock)
    tls: tuple[Path, Path] | bool = False
    proxies: Sequence[Network] = ()
    limits: SocketLimits = field(default_factory=SocketLimits)
    cluster: Cluster | None = None


@dataclass(frozen=True)
class Running:
    """`local_url` works on this machine; `other_urls` are for other machines, the likeliest first."""

    hall: Hall
    gate: Gate
    local_url: HallUrl
    other_urls: list[HallUrl]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Whoever runs the hall decides what stops it.


@asynccontextmanager
async def running(options: Options) -> AsyncIterator[Running]:
    data = options.cluster or options.data
    alone = nullcontext() if options.cluster else only_server_on(options.data)
    with alone, listen(options.host, options.port) as listener:
        tls = _tls(options)
        local_url, other_urls = _urls(options, listener, tls)
        url = (*other_urls, local_url)[0]
        hall = Hall(data, options.variations, options.clock, url, announced=bool(other_urls))
        app = create_app(hall)
        config = uvicorn.Config(
            RequestLog(app),
            ws=Line,
            ws_max_size=MAX_CLIENT_FRAME_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=None,
            lifespan="off",
            log_config=None,
            log_level=logging.WARNING,
            access_log=False,  # Addresses of slips and set-up links are secrets.
            server_header=False,
            proxy_headers=bool(options.proxies),
            forwarded_allow_ips=[str(proxy) for proxy in options.proxies],
            timeout_graceful_shutdown=5,
        )
        server = _Server(config)
        limits = replace(options.limits, connections=room_for(options.limits.connections))
        gate = Gate(server, limits, tls.context if tls else None, options.proxies)
        app.state.metrics = metrics = Metrics(hall.services, gate)
        sampling = asyncio.create_task(metrics.sample_lag_for_ever())
        try:
            await hall.open()
            async with _serving(server, gate, listener, hall):
                store = describe(options.cluster.database if options.cluster else options.data)
                logger.info("Crosstable %s serves %s at %s.", version("crosstable"), store, url)
                yield Running(hall, gate, local_url, other_urls)
        finally:
            sampling.cancel()
            await hall.close()
            logger.info("Stopped.")


def run(main: Coroutine[Any, Any, None]) -> None:
    """Runs on uvloop where there is one, until `main` ends or is interrupted."""
    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        runner.run(main)


@asynccontextmanager
async def _serving(server: _Server, gate: Gate, listener: socket.socket, hall: Hall) -> AsyncIterator[None]:
    serving = asyncio.create_task(server.serve(sockets=[]))  # The gate hands it its connections.
    accepting = asyncio.create_task(gate.accept_for_ever(listener))
    try:
        yield
    finally:
        if hall.node:
            hall.node.stop_taking_over()
        accepting.cancel()
        await asyncio.wait([accepting])
        listener.close()
        hall.services.clock.stop()  # Nobody who has been sent away may lose on time.
        hall.services.postmaster.forward_to_all(letters.CONNECTIONS, _FAREWELL)
        if under_way := server.server_state.tasks:
            await asyncio.wait(under_way, timeout=_SECONDS_TO_FINISH)
        server.should_exit = True
        await asyncio.wait([serving], timeout=_SECONDS_TO_FINISH / 2)
        gate.cut_off_all()
        await serving


def _tls(options: Options) -> certificates.Tls | None:
    if isinstance(options.tls, tuple):
        return certificates.load(*options.tls)
    public_host = urlsplit(options.public_url or "").hostname
    return certificates.own(options.data, public_host) if options.tls else None


def _urls(
    options: Options, listener: socket.socket, tls: certificates.Tls | None
) -> tuple[HallUrl, list[HallUrl]]:
    local, others = urls_of(listener, "https" if tls else "http")
    own = tls.fingerprint if tls else None
    if options.public_url:  # A proxy shows a certificate of its own.
        return HallUrl(local, own), [HallUrl(options.public_url, None if options.proxies else own)]
    return HallUrl(local, own), [HallUrl(each, own) for each in others]


@contextmanager
def only_server_on(data: Path) -> Iterator[None]:
    """A second server would take the first one's runs for interrupted, and cancel them."""
    try:
        lock = FileLock(f"{data.resolve()}.lock").acquire(blocking=False)
    except Timeout:
        raise CrosstableError(f"Another server is using {data}; stop it, or give another --data.") from None
    with lock:
        yield
