"""What `games` shows."""

from textwrap import fill
from typing import Any

from crosstable.cli.output import say, say_json, say_table, spare_stdout
from crosstable.games.catalogue import all_game_names, open_game
from crosstable.games.game import Game, GameSpec
from crosstable.games.registry import installation_problems
from crosstable.games.truckin.game import Truckin
from crosstable.games.truckin.settings import MEANINGS
from crosstable.players.trucking.house import HOUSE_TRUCKERS
from crosstable.text import to_standard_error


def list_games(as_json: bool) -> None:
    with spare_stdout(as_json):
        known = [open_game(name) for name in all_game_names()]
    for source, problem in installation_problems().items():
        to_standard_error(f"Left out the {source}: {problem}")
    if as_json:
        say_json([_facts(each) for each in known])
    else:
        rows = [(each.name, each.title, _board(each)) for each in known]
        say_table(["Name", "Title", "Board"], rows)


def _board(game: Game | Truckin) -> str:
    return " x ".join(map(str, game.board.size)) if isinstance(game, Game) else "a road"


def show_game(typed: str, as_json: bool) -> None:
    with spare_stdout(as_json):
        game = open_game(typed)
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
    say_table(["Setting", "Meaning"], MEANINGS.items())
    say(f"\nTry it with: crosstable play {game.name} {' '.join(HOUSE_TRUCKERS)} --set duration=400")


def _facts(game: Game | Truckin) -> dict[str, Any]:
    spec = game.spec if isinstance(game, Game) else GameSpec(game.name, game.version)
    return {"title": game.title, "rules": game.rules, **vars(spec)}
