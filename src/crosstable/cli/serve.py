import ipaddress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from crosstable.cli import options, server_lifetime
from crosstable.cli.output import say
from crosstable.client.address import DEFAULT_PORT
from crosstable.errors import CrosstableError
from crosstable.server.network.socket_limits import SocketLimits

if TYPE_CHECKING:
    from crosstable.server.running import Running

HEADINGS = {
    "--lan": "Letting the class in",
    "--data": "Where the hall is kept",
    "--workers": "Running assignments",
    "--tls-cert": "On the internet",
    "--database": "Several servers",
    "--log-level": "Other options",
}


def serve(
    lan: options.LanOption = False,
    tls: Annotated[
        bool, typer.Option("--tls", help="Serve HTTPS, with a certificate that it makes and keeps.")
    ] = False,
    port: options.PortOption = DEFAULT_PORT,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]", metavar="ADDRESS")
    ] = None,
    public_url: options.PublicUrlOption = None,
    data: options.DataOption = options.DEFAULT_DATA,
    variations: options.VariationsOption = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="Assignments' games at once.  [default: one for each core]", metavar="N"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="Play assignments' games on this Dask cluster.", metavar="ADDRESS")
    ] = None,
    trust_submissions: Annotated[
        bool, typer.Option("--trust-submissions", help="Run what students hand in without a sandbox.")
    ] = False,
    tls_cert: Annotated[
        Path | None, typer.Option(help="Serve HTTPS with this certificate chain, in PEM.", metavar="FILE")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(help="The key of --tls-cert.", metavar="FILE")] = None,
    proxy: Annotated[
        list[str] | None,
        typer.Option(help="Believe the X-Forwarded headers of this IP address or network.", metavar="IP"),
    ] = None,
    max_connections: Annotated[
        int, typer.Option(min=1, help="Open connections in all.", metavar="N")
    ] = SocketLimits.connections,
    max_connections_per_address: Annotated[
        int, typer.Option(min=1, help="Open connections from one other machine.", metavar="N")
    ] = SocketLimits.connections_per_address,
    database: options.DatabaseOption = None,
    nats: Annotated[
        str | None, typer.Option(help="The NATS that joins those servers.", metavar="URL")
    ] = None,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        typer.Option(case_sensitive=False, help="What to log on standard error."),
    ] = "info",
) -> None:
    """Start a hall, and print the link to its console. Ctrl-C stops it.

    For a class: crosstable serve --lan --tls

    Each option can also be set in the environment: --data is CROSSTABLE_DATA, and so on.
    """
    from crosstable.server.assignments.workers import WorkerOptions
    from crosstable.server.hall import Cluster
    from crosstable.server.running import Options

    if bool(database) != bool(nats):
        raise CrosstableError("Give both --database and --nats, or neither.")
    if bool(tls_cert) != bool(tls_key):
        raise CrosstableError("Give both --tls-cert and --tls-key, or only --tls.")
    settings = Options(
        data,
        options.variations_folder(variations, data),
        server_lifetime.listening_host(host, lan),
        port,
        server_lifetime.full_url(public_url, port, tls or bool(tls_cert)),
        tls=(tls_cert, tls_key) if tls_cert and tls_key else tls,
        proxies=[_network(each) for each in proxy or ()],
        limits=SocketLimits(max_connections, max_connections_per_address),
        cluster=Cluster(database, nats) if database and nats else None,
        workers=WorkerOptions(workers, scheduler, trust_submissions),
    )
    server_lifetime.run_server(_wait_for_players, settings, log_level)


def _network(typed: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(typed)
    except ValueError:
        raise CrosstableError(
            f"--proxy takes an IP address or a network such as 10.0.0.0/24, not {typed!r}."
        ) from None


async def _wait_for_players(server: "Running") -> None:
    import asyncio

    from crosstable.server.people.accounts import issue_setup_link
    from crosstable.store import accounts

    database = server.hall.services.database
    if not await database.read(accounts.directors):
        path = await database.write(issue_setup_link)
        say(f"To become the director, open this link, which works once: {server.local_url}{path}")
    say("Ready. Ctrl-C stops the server.")
    await asyncio.Event().wait()
