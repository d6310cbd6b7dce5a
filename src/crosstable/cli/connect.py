from typing import Annotated

import typer

from crosstable.cli.output import say
from crosstable.cli.serving import ServerOption


def connect(
    player: Annotated[
        str, typer.Argument(help="A house name, human, bot.py or bot.py:Class.", metavar="PLAYER")
    ],
    server: ServerOption = "localhost",
    name: Annotated[str | None, typer.Option(help="The name to play under as a guest.")] = None,
    game: Annotated[str | None, typer.Option(help="The game to ask for.  [default: classic]")] = None,
    room: Annotated[
        str | None, typer.Option(help="Meet whoever names the same room.", metavar="CODE")
    ] = None,
    opponent: Annotated[str | None, typer.Option(help="Play this house bot at once.", metavar="NAME")] = None,
    games: Annotated[int, typer.Option(min=1, help="Games against one opponent, swapping sides.")] = 1,
    tournament: Annotated[str | None, typer.Option(help="Enter this tournament.", metavar="NAME")] = None,
    token: Annotated[str | None, typer.Option(envvar="CROSSTABLE_TOKEN", help="A bot token.")] = None,
    runs: Annotated[
        int | None, typer.Option(min=1, help="Leave after this many runs of the tournament.")
    ] = None,
) -> None:
    """Put a player on a server: in a quick match, a room or a tournament."""
    from crosstable.client.submit import submit_player
    from crosstable.players.loading import load_player

    loaded = load_player(player)
    loaded.name = name or loaded.name
    records = submit_player(
        loaded,
        server,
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
        players = record.players
        say(f"{' against '.join(players)} at {record.game.name}. {record.outcome.describe(players)}")
