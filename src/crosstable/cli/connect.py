from typing import Annotated

import typer

from crosstable.cli.bots import PLAYER_HELP
from crosstable.cli.output import say
from crosstable.cli.play import read_setting
from crosstable.cli.serving import ServerOption


def connect(
    players: Annotated[
        list[str],
        typer.Argument(help=f"{PLAYER_HELP} Or human. Truckin' takes several.", metavar="PLAYER..."),
    ],
    server: ServerOption = "localhost",
    name: Annotated[str | None, typer.Option(help="The name to play under as a guest.")] = None,
    game: Annotated[str | None, typer.Option(help="The game to ask for.  [default: classic]")] = None,
    room: Annotated[
        str | None, typer.Option(help="Meet whoever names the same room.", metavar="CODE")
    ] = None,
    opponent: Annotated[str | None, typer.Option(help="Play this house bot at once.", metavar="NAME")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games against one opponent, swapping sides.")] = 1,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", help="A setting for your Truckin' room.", metavar="NAME=VALUE"),
    ] = None,
    begin: Annotated[
        int | None, typer.Option(min=1, help="Begin your Truckin' room once it has so many players.")
    ] = None,
    tournament: Annotated[str | None, typer.Option(help="Enter this tournament.", metavar="NAME")] = None,
    token: Annotated[str | None, typer.Option(envvar="CROSSTABLE_TOKEN", help="A bot token.")] = None,
    runs: Annotated[
        int | None, typer.Option(min=1, help="Leave after this many runs of the tournament.")
    ] = None,
) -> None:
    """Put a player on a server: in a quick match, a room or a tournament."""
    from crosstable.client.submit import submit_player
    from crosstable.players.faults import faults_in

    records = submit_player(
        players,
        server,
        name=name,
        settings=dict(map(read_setting, settings or ())),
        begin=begin,
        game=game,
        room=room,
        opponent=opponent,
        games=games,
        token=token,
        tournament=tournament,
        runs=runs,
    )
    for record in records:
        assert record.outcome is not None
        names = record.players
        if record.game.size:
            say(f"{' against '.join(names)} at {record.game.name}. {record.outcome.describe(names)}")
            for fault in filter(lambda each: each.detail, faults_in(record)):
                say(f"  {fault.detail}")
        else:
            from crosstable.cli.trucking import show

            show(record, in_full=False)
