"""Imports that a bot is denied."""

import builtins
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from crosstable.errors import CrosstableError
from crosstable.sandbox.layout import module_folders, package_folders

_LIBRARIES = (str(Path(os.__file__).parent), *package_folders())
_HOUSE_PLAYERS = ("house", "searching", "learner")
_HOUSE_TRUCKERS = ("house", "classics", "tycoon", "base", "prudent", "advice")
# The search, and the house bots.
HOUSE_MODULES = (
    "crosstable.search",
    *(f"crosstable.players.{name}" for name in _HOUSE_PLAYERS),
    *(f"crosstable.players.trucking.{name}" for name in _HOUSE_TRUCKERS),
)


def check_deniable(name: str) -> None:
    if not all(map(str.isidentifier, name.split("."))):
        raise CrosstableError(f"Cannot deny {name!r:.60}: give a module's name, such as numpy.")
    if name.partition(".")[0] == "crosstable" and name not in HOUSE_MODULES:
        raise CrosstableError(f"Cannot deny {name}; of Crosstable, deny house or crosstable.search.")


def denied_modules(typed: Iterable[str]) -> tuple[str, ...]:
    """`house` stands for several, and `nothing` for none."""
    groups = {"house": HOUSE_MODULES, "nothing": ()}
    names = [name for each in typed for name in each.replace(",", " ").split()]
    return tuple(module for name in names for module in groups.get(name.lower(), (name,)))


def deny(denied: Sequence[str]) -> None:
    """In this process, for good. The standard library cannot be absent, since everything else imports it."""
    standard = [name for name in denied if _is_standard(name)]
    if others := [name for name in denied if name not in standard]:
        sys.meta_path.insert(0, _Absence(others))
    if "crosstable.players.learner" in denied:
        sys.modules["crosstable"].__all__.remove("Learner")  # Or "from crosstable import *" would fail.
    if standard:
        vars(builtins)["__import__"] = partial(_import_unless_by_the_bot, standard, builtins.__import__)


class _Absence:
    """An import hook that says why a module is absent."""

    def __init__(self, denied: Sequence[str]) -> None:
        self._denied = denied

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        _refuse(name, self._denied)


def _import_unless_by_the_bot(
    denied: Sequence[str], load: Callable[..., object], name: str, *details: Any, **named: Any
) -> object:
    # An import statement gives its module's globals, its locals, what follows "import", and a count of dots.
    if len(details) == 4 and details[0] and not details[3] and not _is_library(details[0]):
        for each in (name, *(f"{name}.{part}" for part in details[2] or ())):
            _refuse(each, denied)
    return load(name, *details, **named)


def _is_library(module: dict[str, Any]) -> bool:
    """A game's file counts as one."""
    is_ours = str(module.get("__name__")).startswith(("crosstable.", "_crosstable_"))
    return is_ours or str(module.get("__file__", _LIBRARIES[0])).startswith(_LIBRARIES)


def _is_standard(name: str) -> bool:
    return name.partition(".")[0] in sys.stdlib_module_names


def _refuse(name: str, denied: Sequence[str]) -> None:
    if any(f"{name}.".startswith(f"{each}.") for each in denied):
        # Not ModuleNotFoundError, whose message "from package import module" would replace.
        raise ImportError(f"{name} is not allowed here: bots must play without it", name=name)


def is_installed(name: str) -> bool:
    return _is_standard(name) or any(files_of(name))


def files_of(name: str) -> Iterator[Path]:
    """Every copy of a module's file or a package's folder. Nothing is imported."""
    *packages, last = name.split(".")
    for folder in module_folders():
        if spec := PathFinder.find_spec(last, [str(Path(folder, *packages))]):
            # A namespace package has no origin, and would look for its parent if asked for its folders.
            is_file = spec.origin and spec.submodule_search_locations is None
            yield Path(spec.origin or "") if is_file else Path(folder, *packages, last)
