"""Reading a bot from the disk, given its folder or the file at which it starts."""

import os
import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from itertools import islice
from pathlib import Path, PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.players.bot_files import (
    MAX_FILES,
    Rivals,
    check_size,
    is_clutter,
    is_python,
    own_file_test,
    read_files,
)
from crosstable.players.languages.base import Sources
from crosstable.players.languages.python import likeliest, possible_bots
from crosstable.players.languages.recognition import language_of, recipe_for, recognise
from crosstable.players.limits import DEFAULT_LIMITS
from crosstable.sandbox.files import Files

_QUOTED = re.compile(r"""["'`](?:\./)?([^"'`/\\\n]+)(?=["'`/\\])""")


class _Folder(Mapping[str, bytes]):
    """The files under a folder, nearest first and at most one past the limit, read when needed."""

    def __init__(self, top: Path, withheld: Container[str] = ()) -> None:
        self._top = top
        paths = islice(_walk(top, withheld), MAX_FILES + 1)
        self._paths = {each.relative_to(top).as_posix(): each for each in paths}
        self._read: dict[str, bytes] = {}
        self._size = 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __contains__(self, name: object) -> bool:
        return name in self._paths

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            path = self._paths[name]
            self._read |= read_files({name: path}, self._top)
            self._size += len(self._read[name])
            check_size([self._size], self._top.name)
        return self._read[name]


def whole_folder(folder: Path) -> Files:
    if len(files := _Folder(folder)) > MAX_FILES:
        raise CrosstableError(
            f"{folder} has more than {MAX_FILES:,} files; give the bot a folder of its own."
        )
    return dict(files)


def bot_in_folder(folder: Path) -> tuple[str, Files]:
    """The file at which it starts, and its files. For Python the former is a path within the folder."""
    files = whole_folder(folder)
    try:
        if found := recognise(files):
            return found
        if choices := possible_bots(files):
            return likeliest(choices, files, Counter()), files
    except CrosstableError as error:
        raise CrosstableError(f"{folder}: {error}") from None
    raise CrosstableError(f"The folder {folder} has no source file of a bot, and no bot.toml.")


def bot_at_file(path: Path, withheld: Container[str] = (), rivals: Rivals = None) -> tuple[str, Files]:
    """As `bot_in_folder`. What is `withheld` beside the file is never taken."""
    main, files = _with_what_it_uses(path, withheld, rivals)
    recipe_for(main, files, DEFAULT_LIMITS.megabytes)  # A plain mistake is refused before a league begins.
    return main, files


def _with_what_it_uses(path: Path, withheld: Container[str], rivals: Rivals) -> tuple[str, Files]:
    """A source file takes along the sources that it uses, and what those name in quotes, but no other bot."""
    if not path.is_file():
        raise CrosstableError(f"There is no file {path}.")
    path = path.resolve()
    if (kind := language_of(path.name)) is None:
        return path.name, whole_folder(path.parent)
    relative = path.relative_to(path.anchor).as_posix()
    top = Path(path.anchor, kind(Sources(read_files({relative: path}, path))).project_folder(relative))
    top = path.parent if withheld else top
    files, main = _Folder(top, withheld), path.relative_to(top).as_posix()
    if main not in files:
        return path.name, read_files({path.name: path}, path)
    sources = Sources(files)
    program = kind(sources).program(main)
    named = {"package.json", *(each for name in program for each in _QUOTED.findall(sources.text(name)))}
    data = [name for name in files if _goes_along(PurePosixPath(name), PurePosixPath(main), named)]
    is_own = own_file_test(path, rivals)
    return main, {name: files[name] for name in sorted({*program, *data}) if is_own(top / name)}


def name_of_source(path: Path) -> str:
    """A folder's name, also for the bot.toml in it, or a file's without its ending."""
    if language_of(path.name) or is_python(path.name):
        return path.stem
    return (path if path.is_dir() else path.parent).resolve().name


def _goes_along(path: PurePosixPath, main: PurePosixPath, named: set[str]) -> bool:
    if language_of(path.name):
        return False
    if path.suffix == ".jar":
        return main.suffix == ".java" and str(path.parent) in (".", "lib", "libs")
    return path.parts[0] in named or (path.parent == main.parent and path.name in named)


def _walk(top: Path, withheld: Container[str]) -> Iterator[Path]:
    """Breadth first. A link that leads out of the folder is not followed."""
    for folder in islice(folders := [top], MAX_FILES):
        for path in sorted(folder.iterdir()) if os.access(folder, os.R_OK | os.X_OK) else ():
            if is_clutter(path) or (folder is top and path.name in withheld):
                continue
            if path.is_symlink() and not (path.is_file() and path.resolve().is_relative_to(top.resolve())):
                continue
            if path.is_dir():
                folders.append(path)
            elif path.is_file():
                yield path
