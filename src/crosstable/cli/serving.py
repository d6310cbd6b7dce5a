"""What `serve` and `demo` share: their options, and starting and stopping a server."""

import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli.output import say
from crosstable.client.address import DEFAULT_PORT, http_url
from crosstable.errors import CrosstableError

if TYPE_CHECKING:
    from crosstable.server.running import Running

PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
LanOption = Annotated[bool, typer.Option("--lan", help="Let other machines in, and show the address to use.")]
PublicUrlOption = Annotated[
    str | None, typer.Option(help="The address that others use, if --lan shows the wrong one.", metavar="URL")
]
DataOption = Annotated[Path, typer.Option(help="The hall's SQLite file.", metavar="FILE")]
ServerOption = Annotated[
    str, typer.Option(envvar="CROSSTABLE_SERVER", help="host, host:port or a URL.", metavar="ADDRESS")
]
DEFAULT_DATA = Path("crosstable.db")


def run_server(
    main: Callable[["Running"], Coroutine[Any, Any, None]],
    data: Path,
    variations: Path | None,
    host: str | None,
    port: int,
    lan: bool,
    public_url: str | None,
) -> None:
    """Serves until `main` returns, or until Ctrl-C or a request to terminate."""
    import asyncio
    import logging

    from crosstable.server.addresses import EVERY_INTERFACE
    from crosstable.server.interpreter import tune_for_serving
    from crosstable.server.running import Options, run, running

    if lan and host:
        raise CrosstableError("Give either --lan or --host, not both.")
    host = EVERY_INTERFACE if lan else host or "127.0.0.1"
    public_url = public_url and http_url(public_url, port or DEFAULT_PORT)
    options = Options(data, variations or data.parent / "variations", host, port, public_url)

    async def serve() -> None:
        async with running(options) as server:
            tune_for_serving()
            loop, working = asyncio.get_running_loop(), asyncio.create_task(main(server))
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(working.cancel))
            _tell_addresses(server, lan)
            with suppress(asyncio.CancelledError):
                await working

    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    run(serve())


def _tell_addresses(server: "Running", lan: bool) -> None:
    import segno

    say(f"Crosstable is at {server.local_url}")
    if server.other_urls:
        first, *rest = server.other_urls
        say(f"Others can use {first}")
        with suppress(UnicodeEncodeError):  # Not every console has block characters.
            segno.make(first).terminal(compact=True, border=2)
        if rest:
            say(f"If they cannot reach it, give one of these as --public-url: {', '.join(rest)}")
    elif lan:
        say("This machine is on no network, so nobody else can reach it.")
