"""From what a user typed to a player: a house name, `human`, `learner:FILE`, `bot.py`, `bot.py:Class` or
`exec:COMMAND`. A file is loaded into this process.
"""

import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache
from inspect import isabstract
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NoReturn, TypeVar

from crosstable.errors import CrosstableError
from crosstable.games.source import describe_crash, run_file
from crosstable.players.house import HOUSE_BOTS
from crosstable.players.human import HumanPlayer
from crosstable.players.learner import Learner
from crosstable.players.player import Player
from crosstable.text import listed, suggestion

if TYPE_CHECKING:
    from crosstable.players.trucking.trucker import Trucker

Bot = TypeVar("Bot")
_PLAYING_METHODS = ("ask_move", "take_turn")


def load_player(player: object) -> Player:
    if isinstance(player, Player):
        return player
    typed = player if isinstance(player, str) else _refuse(player, Player)
    name = typed.strip().lower()
    if name in HOUSE_BOTS:
        return HOUSE_BOTS[name]()
    if name == "human":
        return HumanPlayer()
    if name.startswith("learner:") and (memory := typed.partition(":")[2].strip()):
        return Learner(file=Path(memory).expanduser())
    if (command := command_of(typed)) is not None:
        from crosstable.players.processes.relay import CommandPlayer

        return CommandPlayer(command)
    return _from_path(typed, Player, [*HOUSE_BOTS, "human"])


def load_trucker(player: object) -> "Trucker":
    """A `Trucker`, a house trucker's name, a file or a command."""
    from crosstable.players.trucking.house import HOUSE_TRUCKERS
    from crosstable.players.trucking.trucker import Trucker

    if isinstance(player, Trucker):
        return player
    typed = player if isinstance(player, str) else _refuse(player, Trucker)
    if create := HOUSE_TRUCKERS.get(typed.strip().lower()):
        return create()
    if (command := command_of(typed)) is not None:
        from crosstable.players.processes.relay import CommandTrucker

        return CommandTrucker(command)
    return _from_path(typed, Trucker, HOUSE_TRUCKERS)


def load_either(player: object) -> "Player | Trucker":
    """Whichever it turns out to be. A command does not say, and is taken for a `Player`."""
    from crosstable.players.trucking.house import HOUSE_TRUCKERS
    from crosstable.players.trucking.trucker import Trucker

    typed = player if isinstance(player, str) else ""
    if isinstance(player, Trucker) or typed.strip().lower() in HOUSE_TRUCKERS:
        return load_trucker(player)
    if command_of(typed) is None and is_program(typed) and (named := split_file(typed)):
        bases: tuple[type[Player | Trucker], ...] = (Player, Trucker)
        return _from_file(*named, *bases)
    return load_player(player)


def command_of(typed: str) -> str | None:
    prefix, colon, command = typed.partition(":")
    return command.strip() if colon and prefix.strip().lower() == "exec" else None


def split_file(typed: str) -> tuple[Path, str | None] | None:
    """The file and the class, if one is named; None for what is no Python file."""
    if typed.strip().lower().endswith(".py"):
        return Path(typed), None
    file, _, class_name = typed.rpartition(":")
    return (Path(file), class_name) if file.lower().endswith(".py") else None


@lru_cache(maxsize=256)
def is_program(typed: str) -> bool:
    """Whether it names a file or a command, which a local game runs in a process of its own."""
    if typed.strip().lower().startswith("learner:"):
        return False
    return command_of(typed) is not None or split_file(typed) is not None


def kind_of(player: object) -> Literal["person", "bot"]:
    return "person" if isinstance(player, HumanPlayer) else "bot"


def _refuse(player: object, base: type) -> NoReturn:
    hint = f"; write {player.__name__}() to create one" if isinstance(player, type) else ""
    raise CrosstableError(f"{player!r} is not a {base.__name__}{hint}.")


def _from_path(typed: str, base: type[Bot], names: Iterable[str]) -> Bot:
    if named := split_file(typed):
        return _from_file(*named, base)
    advice = suggestion(typed.strip(), [*names, "a .py file", "exec:COMMAND"])
    raise CrosstableError(f"There is no {base.__name__.lower()} called {typed!r}; {advice}")


def _playable(classes: Mapping[str, type], bases: tuple[type, ...]) -> list[str]:
    """One name for each class, passing over base classes that cannot play."""
    names: dict[type, str] = {}
    for name, value in classes.items():
        names.setdefault(value, name)
    unwritten = {None, *(getattr(base, method, None) for base in bases for method in _PLAYING_METHODS)}
    helpers = {
        base
        for value in names
        for base in value.__mro__[1:]
        if isabstract(base) or all(getattr(base, method, None) in unwritten for method in _PLAYING_METHODS)
    }
    return [name for value, name in names.items() if value not in helpers]


def _from_file(path: Path, class_name: str | None, *bases: type[Bot]) -> Bot:
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # For helper modules beside the bot.
    module = run_file(path)
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, bases) and value.__module__ == module.__name__
    }
    if not classes:
        wanted = listed([each.__name__ for each in bases], "or")
        other = next(
            (kind for kind in ("Player", "Trucker") if kind in vars(module) and kind not in wanted), ""
        )
        hint = other and f", which this game takes; it seems to hold a {other}"
        raise CrosstableError(f"{path} defines no subclass of {wanted}{hint}.")
    if not class_name:
        # The last is suggested, since a bot is written below the classes that it builds on.
        *others, class_name = names = _playable(classes, bases)
        if others:
            raise CrosstableError(f"{path} defines {listed(names)}; pick one, as in {path}:{class_name}.")
    if class_name not in classes:
        raise CrosstableError(f"{path} has no player {class_name}; {suggestion(class_name, classes)}")
    try:
        return classes[class_name]()
    except (Exception, SystemExit) as error:
        raise CrosstableError(f"Cannot create {class_name}: {describe_crash(error)}.") from error
