import sys
from textwrap import fill
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli.output import JsonOption, say, say_json, say_table, spare_stdout
from crosstable.games.catalogue import all_game_names, open_game
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import installation_problems
from crosstable.text import printable

if TYPE_CHECKING:
    from crosstable.games.truckin.game import Truckin


def games(
    game: Annotated[str | None, typer.Argument(help="A game's name, or a .toml or .py file.")] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games, or show one's rules."""
    with spare_stdout(as_json):
        known = [open_game(name) for name in ([game] if game is not None else all_game_names())]
    if game is not None:
        _show(known[0], as_json)
        return
    for source, problem in installation_problems().items():
        print(printable(f"Left out the {source}: {problem}"), file=sys.stderr)
    if as_json:
        say_json([_facts(each) for each in known])
    else:
        rows = [(each.name, each.title, _board(each)) for each in known]
        say_table(["Name", "Title", "Board"], rows)


def _board(game: "Game | Truckin") -> str:
    return " x ".join(map(str, game.board.size)) if isinstance(game, Game) else "a road"


def _show(game: "Game | Truckin", as_json: bool) -> None:
    if as_json:
        say_json(_facts(game))
        return
    rules = "\n".join(fill(paragraph, 90) for paragraph in game.rules.splitlines())
    say(f"{game.title}\n\n{rules}\n")
    if isinstance(game, Game):
        start = game.start()
        say(f"{game.board.draw(start.cells, numbered=True)}\n")
        say(f"A first move is written like this: {start.legal_moves[0]}{' (a column)' if game.drops else ''}")
        return
    from crosstable.games.truckin.settings import MEANINGS
    from crosstable.players.trucking.house import HOUSE_TRUCKERS

    say_table(["Setting", "Meaning"], MEANINGS.items())
    say(f"\nTry it with: crosstable play {game.name} {' '.join(HOUSE_TRUCKERS)} --set duration=400")


def _facts(game: "Game | Truckin") -> dict[str, Any]:
    spec = game.spec if isinstance(game, Game) else GameSpec(game.name, game.version)
    return {"title": game.title, "rules": game.rules, **vars(spec)}
