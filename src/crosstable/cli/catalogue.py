"""What `games` shows."""

from textwrap import fill
from typing import Any

from crosstable.cli.kinds import display_for
from crosstable.cli.output import say, say_json, say_table, spare_stdout
from crosstable.games.base import BaseGame
from crosstable.games.registry import game_names, installation_problems, open_game
from crosstable.games.setting import Setting, wanted
from crosstable.text import as_typed, to_standard_error


def list_games(as_json: bool) -> None:
    with spare_stdout(as_json):
        known = [open_game(name) for name in game_names()]
    for source, problem in installation_problems().items():
        to_standard_error(f"Left out the {source}: {problem}")
    if as_json:
        say_json([_facts(each) for each in known])
    else:
        rows = [(each.name, each.title, _seats(each), display_for(each).surface(each)) for each in known]
        say_table(["Name", "Title", "Players", "Board"], rows)


def _seats(game: BaseGame) -> str:
    return f"{game.seats[0]} to {game.seats[-1]}" if game.seats[1:] else str(game.seats[0])


def show_game(typed: str, as_json: bool) -> None:
    with spare_stdout(as_json):
        game = open_game(typed)
    if as_json:
        say_json(_facts(game))
        return
    rules = "\n".join(fill(paragraph, 90) for paragraph in game.rules.splitlines())
    say(f"{game.title}\n\n{rules}\n")
    say(f"Players: {_seats(game)}\n")
    if game.offered:
        rows = [(name, _default(each), wanted(each), each.meaning) for name, each in game.offered.items()]
        say_table(["Setting", "Default", "Values", "Meaning"], rows)
        say()
    display_for(game).show_game(game, as_typed([typed]))


def _default(setting: Setting) -> str:
    default = setting.default
    return "" if default is None else str(default).lower() if isinstance(default, bool) else str(default)


def _facts(game: BaseGame) -> dict[str, Any]:
    settings = {
        name: {"default": each.default, "values": wanted(each), "meaning": each.meaning}
        for name, each in game.offered.items()
    }
    facts = {"title": game.title, "rules": game.rules, **vars(display_for(game).spec_of(game))}
    return facts | {"seats": list(game.seats), "settings": settings}
