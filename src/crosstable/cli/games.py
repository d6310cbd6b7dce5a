from typing import Annotated

import typer

from crosstable.cli.options import GAME_HELP, JsonOption


def games(
    game: Annotated[str | None, typer.Argument(help=GAME_HELP, metavar="GAME")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games, or show one's rules."""
    from crosstable.cli.catalogue import list_games, show_game

    if game is None:
        list_games(as_json)
    else:
        show_game(game, as_json)
