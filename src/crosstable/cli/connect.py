from typing import Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import say_json, spare_stdout


def connect(
    players: Annotated[
        list[str],
        typer.Argument(help=f"{options.PLAYER_HELP} Or human. Truckin' takes several.", metavar="PLAYER"),
    ],
    server: options.ServerOption = "localhost",
    name: Annotated[
        str | None, typer.Option("--name", help="The name to play under as a guest.", metavar="NAME")
    ] = None,
    game: Annotated[
        list[str] | None,
        typer.Option(
            "--game",
            help="A game's name or .py file. A tournament takes several files.  [default: classic]",
            metavar="GAME",
        ),
    ] = None,
    room: Annotated[
        str | None, typer.Option(help="Meet whoever names the same room.", metavar="CODE")
    ] = None,
    opponent: Annotated[
        str | None,
        typer.Option(help="Play this house bot, or several: mcts,random.", metavar="PLAYER"),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, help="Games against the same opponents, changing seats.", metavar="N")
    ] = 1,
    settings: options.SetOption = None,
    begin: Annotated[
        int | None,
        typer.Option(min=1, help="Begin your Truckin' room once it has so many players.", metavar="N"),
    ] = None,
    tournament: Annotated[str | None, typer.Option(help="Enter this tournament.", metavar="NAME")] = None,
    token: options.TokenOption = None,
    runs: Annotated[
        int | None, typer.Option(min=1, help="Leave after this many runs of the tournament.", metavar="N")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Put a bot on a server. It plays a quick match, in a room or in a tournament.

    For example: crosstable connect bot.py --server 192.168.1.20 --opponent random
    """
    from crosstable.cli.records import show_result, summary
    from crosstable.client.submit import submit_player

    options.check_players(players)
    with spare_stdout(as_json):
        records = submit_player(
            players,
            server,
            name=name,
            settings=options.game_settings(settings),
            begin=begin,
            game=game,
            room=room,
            opponent=opponent,
            games=games,
            token=token,
            tournament=tournament,
            runs=runs,
        )
    if as_json:
        say_json([summary(record) for record in records])
        return
    for record in records:
        show_result(record)
