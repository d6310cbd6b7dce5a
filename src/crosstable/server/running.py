"""A hall on a socket, from start to stop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import uvicorn
from filelock import FileLock, Timeout

from crosstable.errors import CrosstableError
from crosstable.protocol.wire import MAX_CLIENT_FRAME_BYTES
from crosstable.server.addresses import listen, urls_of
from crosstable.server.app import create_app
from crosstable.server.clock import Clock
from crosstable.server.hall import Hall
from crosstable.server.line import Line


@dataclass(frozen=True)
class Options:
    data: Path
    variations: Path
    host: str
    port: int
    public_url: str | None = None
    clock: Clock = field(default_factory=Clock)


@dataclass(frozen=True)
class Running:
    """`local_url` works on this machine; `other_urls` are for other machines, the likeliest first."""

    hall: Hall
    local_url: str
    other_urls: list[str]


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Whoever runs the hall decides what stops it.


@asynccontextmanager
async def running(options: Options) -> AsyncIterator[Running]:
    with _only_server_on(options.data), listen(options.host, options.port) as listener:
        local_url, other_urls = urls_of(listener)
        other_urls = [options.public_url] if options.public_url else other_urls
        url = (*other_urls, local_url)[0]
        hall = Hall(options.data, options.variations, options.clock, url, announced=bool(other_urls))
        config = uvicorn.Config(
            create_app(hall),
            ws=Line,
            ws_max_size=MAX_CLIENT_FRAME_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=None,
            lifespan="off",
            log_config=None,
            log_level=logging.WARNING,
            access_log=False,  # Addresses of slips and set-up links are secrets.
            timeout_graceful_shutdown=2,
        )
        server = _Server(config)
        try:
            await hall.open()
            serving = asyncio.create_task(server.serve([listener]))
            try:
                yield Running(hall, local_url, other_urls)
            finally:
                server.should_exit = True
                await serving
        finally:
            await hall.close()


def run(main: Coroutine[Any, Any, None]) -> None:
    """Runs on uvloop where there is one, until `main` ends or is interrupted."""
    with asyncio.Runner(loop_factory=uvicorn.Config("", log_config=None).get_loop_factory()) as runner:
        runner.run(main)


@contextmanager
def _only_server_on(data: Path) -> Iterator[None]:
    """A second server would take the first one's runs for interrupted, and cancel them."""
    try:
        lock = FileLock(f"{data.resolve()}.lock").acquire(blocking=False)
    except Timeout:
        raise CrosstableError(f"Another server is using {data}; stop it, or give another --data.") from None
    with lock:
        yield
