from typing import Annotated

import typer

from crosstable.cli.director.login import server_logged_in_to
from crosstable.cli.options import SERVER_HELP, JsonOption, PageOption
from crosstable.cli.output import say, say_json, say_table


def tournaments(
    name: Annotated[str | None, typer.Argument(help="Any part of the name.", metavar="NAME")] = None,
    game: Annotated[
        str | None, typer.Option("--game", help="Only those that play this game.", metavar="GAME")
    ] = None,
    status: Annotated[
        str | None,
        typer.Option(
            "--status", help="open, drawn, running, paused, finished or cancelled.", metavar="STATUS"
        ),
    ] = None,
    page: PageOption = 1,
    server: Annotated[
        str | None,
        typer.Option(
            envvar="CROSSTABLE_SERVER",
            help=f"{SERVER_HELP}  [default: where a director is logged in, or localhost]",
            metavar="ADDRESS",
        ),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List a hall's tournaments. Those being played come first, then the newest."""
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
