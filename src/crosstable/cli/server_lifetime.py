"""What `serve` and `demo` share: starting and stopping a server."""

import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from crosstable.cli.output import say
from crosstable.client.address import DEFAULT_PORT, http_url, is_loopback, is_secure
from crosstable.errors import CrosstableError

if TYPE_CHECKING:
    from crosstable.server.running import Options, Running


def listening_host(host: str | None, lan: bool) -> str:
    from crosstable.server.network.addresses import EVERY_INTERFACE

    if lan and host:
        raise CrosstableError("Give either --lan or --host, not both.")
    return EVERY_INTERFACE if lan else host or "127.0.0.1"


def full_url(public_url: str | None, port: int, tls: bool = False) -> str | None:
    if not public_url:
        return None
    url = http_url(public_url, port or DEFAULT_PORT)
    if tls and "://" in public_url and not is_secure(url):
        raise CrosstableError("With TLS, --public-url must begin with https://.")
    return url.replace("http:", "https:", 1) if tls else url


def run_server(
    main: Callable[["Running"], Coroutine[Any, Any, None]], options: "Options", log_level: str = "warning"
) -> None:
    """Serves until `main` returns, or until Ctrl-C or a request to terminate."""
    import asyncio

    from crosstable.server.operations.interpreter import tune_for_serving
    from crosstable.server.operations.logs import log_to_standard_error
    from crosstable.server.operations.spooling import spooled_output
    from crosstable.server.rejoining import keep_running
    from crosstable.server.running import run

    async def work(server: "Running") -> None:
        tune_for_serving()
        _tell_addresses(server, options)
        _warn_of_exposure(server, options)
        await main(server)

    async def serve() -> None:
        loop, working = asyncio.get_running_loop(), asyncio.create_task(keep_running(options, work))

        def stop(number: int, _: object) -> None:
            signal.signal(number, signal.SIG_DFL)  # A second one ends the process at once.
            loop.call_soon_threadsafe(working.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        with suppress(asyncio.CancelledError):
            await working

    with spooled_output():
        log_to_standard_error(log_level)
        run(serve())


def _tell_addresses(server: "Running", options: "Options") -> None:
    import segno

    say(f"Crosstable is at {server.local_url}")
    if server.other_urls:
        first, *rest = server.other_urls
        say(f"Others can use {first}")
        with suppress(UnicodeEncodeError):  # Not every console has block characters.
            segno.make(first).terminal(compact=True, border=2)
        if rest:
            say(f"If they cannot reach it, give one of these as --public-url: {', '.join(rest)}")
    elif not is_loopback(options.host):
        say("This machine is on no network, so nobody else can reach it.")
    if (url := (*server.other_urls, server.local_url)[0]).for_programs != url:
        say(f"Browsers will ask whether to trust its certificate. Give bots and directors {url.for_programs}")


def _warn_of_exposure(server: "Running", options: "Options") -> None:
    if options.tls or not server.other_urls:
        return
    if server.other_urls[0].in_the_clear:
        say("Warning: passwords and tokens will cross the network in the clear; serve --tls encrypts them.")
    elif is_secure(server.other_urls[0]) and not options.proxies:
        say("Warning: without --proxy, all visitors seem to come from the proxy, and cookies are not Secure.")
    elif not is_loopback(options.host):
        say("Warning: passwords and tokens are in the clear between the proxy and this server; add --tls.")
