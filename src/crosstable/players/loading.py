"""From what a user typed to a player: a house name, `human`, `learner:FILE`, `bot.py` or `bot.py:Class`."""

import sys
from pathlib import Path

from crosstable.errors import CrosstableError
from crosstable.games.source import describe_crash, run_file
from crosstable.players.house import HOUSE_PLAYERS
from crosstable.players.human import HumanPlayer
from crosstable.players.learner import Learner
from crosstable.players.player import Player
from crosstable.referee.events import Kind
from crosstable.text import listed, suggestion


def load_player(player: Player | str) -> Player:
    if isinstance(player, Player):
        return player
    if not isinstance(player, str):
        hint = f"; write {player.__name__}() to create one" if isinstance(player, type) else ""
        raise CrosstableError(f"{player!r} is not a Player{hint}.")
    name = player.strip().lower()
    if name in HOUSE_PLAYERS:
        return HOUSE_PLAYERS[name]()
    if name == "human":
        return HumanPlayer()
    if name.startswith("learner:") and (memory := player.partition(":")[2].strip()):
        return Learner(file=Path(memory).expanduser())
    if name.endswith(".py"):
        return _from_file(Path(player), None)
    file, _, class_name = player.rpartition(":")
    if file.lower().endswith(".py"):
        return _from_file(Path(file), class_name)
    known = [*HOUSE_PLAYERS, "human", "a .py file"]
    raise CrosstableError(f"There is no player called {player!r}; {suggestion(name, known)}")


def kind_of(player: Player) -> Kind:
    return "person" if isinstance(player, HumanPlayer) else "bot"


def _from_file(path: Path, class_name: str | None) -> Player:
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # For helper modules beside the bot.
    module = run_file(path)
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Player) and value.__module__ == module.__name__
    }
    if not classes:
        raise CrosstableError(f"{path} defines no subclass of Player.")
    if class_name is None and len(classes) > 1:
        raise CrosstableError(
            f"{path} defines {listed(classes)}; pick one, as in {path}:{next(iter(classes))}."
        )
    class_name = class_name or next(iter(classes))
    if class_name not in classes:
        raise CrosstableError(f"{path} has no player {class_name}; {suggestion(class_name, classes)}")
    try:
        return classes[class_name]()
    except (Exception, SystemExit) as error:
        raise CrosstableError(f"Cannot create {class_name}: {describe_crash(error)}.") from error
