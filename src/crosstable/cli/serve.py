from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli import serving
from crosstable.cli.output import say
from crosstable.client.address import DEFAULT_PORT

if TYPE_CHECKING:
    from crosstable.server.running import Running


def serve(
    data: serving.DataOption = serving.DEFAULT_DATA,
    variations: Annotated[
        Path | None,
        typer.Option(help="Its folder of variations.  [default: variations, beside the data]", metavar="DIR"),
    ] = None,
    host: Annotated[str | None, typer.Option(help="The address to listen on.  [default: 127.0.0.1]")] = None,
    port: serving.PortOption = DEFAULT_PORT,
    lan: serving.LanOption = False,
    public_url: serving.PublicUrlOption = None,
) -> None:
    """Run the server, until Ctrl-C."""
    serving.run_server(_wait_for_players, data, variations, host, port, lan, public_url)


async def _wait_for_players(server: "Running") -> None:
    import asyncio

    from crosstable.server.accounts import issue_setup_link
    from crosstable.store import users

    database = server.hall.services.database
    if not await database.read(users.directors):
        path = await database.write(issue_setup_link)
        say(f"To become the director, open this link, which works once: {server.local_url}{path}")
    say("Ready. Ctrl-C stops the server.")
    await asyncio.Event().wait()
