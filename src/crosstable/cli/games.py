import sys
from textwrap import fill
from typing import Annotated, Any

import typer

from crosstable.cli.output import JsonOption, say, say_json, say_table, spare_stdout
from crosstable.games.game import Game
from crosstable.games.registry import game_names, installation_problems, load_game
from crosstable.text import printable


def games(
    game: Annotated[str | None, typer.Argument(help="A game's name, or a .toml or .py file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games, or show one's rules."""
    with spare_stdout(as_json):
        known = [load_game(name) for name in ([game] if game is not None else game_names())]
    if game is not None:
        _show(known[0], as_json)
        return
    for source, problem in installation_problems().items():
        print(printable(f"Left out the {source}: {problem}"), file=sys.stderr)
    if as_json:
        say_json([_facts(each) for each in known])
    else:
        rows = [(each.name, each.title, " x ".join(map(str, each.board.size))) for each in known]
        say_table(["Name", "Title", "Board"], rows)


def _show(game: Game, as_json: bool) -> None:
    if as_json:
        say_json(_facts(game))
        return
    start = game.start()
    rules = "\n".join(fill(paragraph, 90) for paragraph in game.rules.splitlines())
    say(f"{game.title}\n\n{rules}\n\n{game.board.draw(start.cells, numbered=True)}\n")
    say(f"A first move is written like this: {start.legal_moves[0]}{' (a column)' if game.drops else ''}")


def _facts(game: Game) -> dict[str, Any]:
    return {"title": game.title, "rules": game.rules, **vars(game.spec)}
