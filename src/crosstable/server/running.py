"""A hall on a socket, from start to stop."""

import asyncio
import logging
import socket
import sys
from collections.abc import AsyncIterator, Coroutine, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from crosstable.errors import CrosstableError
from crosstable.protocol.messages import STOPPING
from crosstable.server import letters
from crosstable.server.app import create_app
from crosstable.server.assignments.workers import WorkerOptions, WorkerSupply
from crosstable.server.clock import Clock
from crosstable.server.hall import Cluster, Hall
from crosstable.server.kit import load_kit
from crosstable.server.network import certificates
from crosstable.server.network.acceptor import Network, SocketAcceptor
from crosstable.server.network.addresses import HallUrl, listen, urls_of
from crosstable.server.network.asgi_server import AsgiServer
from crosstable.server.network.socket_limits import SocketLimits, room_for
from crosstable.server.operations.logs import RequestLog
from crosstable.server.operations.metrics import Metrics
from crosstable.server.tuning import Tuning
from crosstable.store.engines import describe

_FAREWELL = letters.Dismiss(STOPPING, "The server is stopping. Every move so far is saved.")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """How a server is to run.

    `tls` is a certificate and its key, or True for a pair that the server makes and keeps.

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
    workers: WorkerOptions = field(default_factory=WorkerOptions)
    tuning: Tuning = field(default_factory=Tuning)


@dataclass(frozen=True)
class Running:
    """A server that is running.

    `local_url` works on this machine; `other_urls` are for other machines, the likeliest first.
    """

    hall: Hall
    acceptor: SocketAcceptor
    local_url: HallUrl
    other_urls: list[HallUrl]


@asynccontextmanager
async def running(options: Options) -> AsyncIterator[Running]:
    data = options.cluster or options.data
    alone = nullcontext() if options.cluster else only_server_on(options.data)
    with alone, listen(options.host, options.port) as listener:
        tls = _tls(options)
        local_url, other_urls = _urls(options, listener, tls)
        url = (*other_urls, local_url)[0]
        # Nodes on one machine may have been given the same `data`.
        scratch = Path(f"{options.data}.work" + f"-{listener.getsockname()[1]}" * bool(options.cluster))
        workers = WorkerSupply(options.workers, scratch)
        hall = Hall(
            data, options.variations, options.clock, url, workers, options.tuning, announced=bool(other_urls)
        )
        app = create_app(hall)
        limits = replace(options.limits, connections=room_for(options.limits.connections))
        server = AsgiServer(RequestLog(app), limits, [str(proxy) for proxy in options.proxies])
        acceptor = SocketAcceptor(server.protocol_for, limits, tls.context if tls else None, options.proxies)
        app.state.metrics = metrics = Metrics(hall.services, acceptor)
        # The kit is made now, so that the workshop's first visitor does not wait for it.
        chores = [asyncio.create_task(work) for work in (metrics.sample_lag_for_ever(), load_kit())]
        if options.tls is True:
            chores.append(asyncio.create_task(certificates.warn_of_renewal_for_ever(options.data)))
        try:
            await hall.open()
            async with _serving(server, acceptor, listener, hall):
                store = describe(options.cluster.database if options.cluster else options.data)
                logger.info("Crosstable %s serves %s at %s.", version("crosstable"), store, url)
                yield Running(hall, acceptor, local_url, other_urls)
        finally:
            for chore in chores:
                chore.cancel()
            await hall.close()
            logger.info("Stopped.")


def run(main: Coroutine[Any, Any, None]) -> None:
    """Runs on uvloop where there is one, until `main` ends or is interrupted."""
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


@asynccontextmanager
async def _serving(
    server: AsgiServer, acceptor: SocketAcceptor, listener: socket.socket, hall: Hall
) -> AsyncIterator[None]:
    accepting = asyncio.create_task(acceptor.accept_for_ever(listener))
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
        await acceptor.close_all()
        await server.finish_requests()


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
