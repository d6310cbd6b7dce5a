from typing import Annotated

import typer

from crosstable.cli.director.login import server_logged_in_to
from crosstable.cli.output import JsonOption, say, say_json, say_table


def tournaments(
    name: Annotated[str | None, typer.Argument(help="Any part of the name.", metavar="[NAME]")] = None,
    game: Annotated[str | None, typer.Option(help="Only those that play this game.")] = None,
    status: Annotated[
        str | None, typer.Option(help="open, drawn, running, paused, finished or cancelled.")
    ] = None,
    page: Annotated[int, typer.Option(min=1, help="Each has 100.")] = 1,
    server: Annotated[
        str | None,
        typer.Option(
            envvar="CROSSTABLE_SERVER",
            help="host, host:port or a URL.  [default: where a director is logged in, or localhost]",
            metavar="ADDRESS",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Find a hall's tournaments: those being played, then the newest."""
    from crosstable.client.api import Api

    wanted = {"name": name, "game": game, "status": status and status.strip().lower(), "page": page}
    found = Api(server or server_logged_in_to() or "localhost").call("GET", "/tournaments", params=wanted)
    if as_json:
        say_json(found)
    elif found:
        rows = (
            [
                *(each[key] for key in ("tournament", "name", "status", "players")),
                ", ".join(each["variations"]),
            ]
            for each in found
        )
        say_table(("Id", "Name", "Status", "Players", "Games"), rows)
    else:
        say("No tournament was found.")
