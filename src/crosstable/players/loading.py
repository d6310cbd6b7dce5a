"""Reading what a user typed for a bot: `bot.py`, `bot.py:Class` or `exec:COMMAND`, and loading a file."""

import os
import sys
from collections.abc import Iterable, Mapping
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Literal, NoReturn, TypeVar

from crosstable.errors import CrosstableError
from crosstable.games.source import describe_crash, run_file
from crosstable.players.human import HumanPlayer
from crosstable.text import listed, suggestion

Bot = TypeVar("Bot")
_PLAYING_METHODS = ("ask_move", "take_turn")


def command_of(typed: str) -> str | None:
    prefix, colon, command = typed.partition(":")
    return command.strip() if colon and prefix.strip().lower() == "exec" else None


def split_file(typed: str) -> tuple[Path, str | None] | None:
    """The file and the class, if one is named; None for what is no Python file."""
    if typed.strip().lower().endswith(".py"):
        return Path(typed), None
    file, _, class_name = typed.rpartition(":")
    return (Path(file), class_name) if file.lower().endswith(".py") else None


def python_in_folder(path: Path) -> Path | None:
    """Its main file, if this is the folder of a Python bot. Raises CrosstableError if it holds no bot."""
    if not os.path.isdir(path):  # noqa: PTH112 - Path raises for a name that is too long.
        return None
    from crosstable.players.languages.folders import bot_in_folder

    main, _ = bot_in_folder(path)
    return path / main if split_file(main) else None


def class_file(typed: str) -> tuple[Path, str | None] | None:
    """As `split_file`, but also for a folder, and only for a bot that is a class and speaks no protocol."""
    from crosstable.players.languages.python import speaks_protocol

    if command_of(typed) is not None or not is_program(typed):
        return None
    named = split_file(str(python_in_folder(Path(typed)) or typed))
    return named if named and (named[1] or not speaks_protocol(named[0])) else None


def is_program(typed: str) -> bool:
    """Whether it names a file, a folder or a command, which a local game runs in a process of its own."""
    if (word := typed.strip().lower()).startswith("learner:") or word == "human":
        return False
    if command_of(typed) is not None or split_file(typed) is not None:
        return True
    if os.path.isdir(typed):  # noqa: PTH112
        from crosstable.players.kinds import all_bots

        return not any(word in each.house for each in all_bots())
    if "." not in typed:
        return False
    from crosstable.players.languages.recognition import is_built

    return is_built(typed)


def kind_of(player: object) -> Literal["person", "bot"]:
    return "person" if isinstance(player, HumanPlayer) else "bot"


def refuse(player: object, base: type) -> NoReturn:
    hint = f"; write {player.__name__}() to create one" if isinstance(player, type) else ""
    raise CrosstableError(f"{player!r} is not a {base.__name__}{hint}.")


def refuse_name(typed: str, base: type, names: Iterable[str]) -> NoReturn:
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


def load_file(path: Path, class_name: str | None, base: type[Bot]) -> Bot:
    """Into an interpreter that it shares with other bots, as an opponent to train against."""
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)  # For helper modules beside the bot.
    return create_bot(run_file(path), path, class_name, base)


def create_bot(module: ModuleType, path: Path, class_name: str | None, *bases: type[Bot]) -> Bot:
    """The one bot that the module of a file defines, or the one that is named. Raises CrosstableError."""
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
