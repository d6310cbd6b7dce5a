"""bot.toml, in which a submission names its own commands."""

import sys
import tomllib
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from crosstable.errors import CrosstableError
from crosstable.players.languages.base import Command, Recipe, as_argument, decoded
from crosstable.players.processes.commands import split_command
from crosstable.sandbox.files import Executable, Files
from crosstable.text import suggestion
from crosstable.versions import check_version

MANIFEST = "bot.toml"
FORMAT = 1
_KEYS = ("format", "build", "run")
# Small, since tomllib's time grows with the square of a key's length.
_MAX_BYTES = 4096
_SHELL_WORDS = {"&&", "||", "|", ";", "<", ">", "&", "2>&1"}


def read_manifest(name: str, files: Files) -> Recipe:
    """Raises CrosstableError for a mistake in it."""
    if len(files[name]) > _MAX_BYTES:
        raise CrosstableError(f"{name} is larger than the limit of {_MAX_BYTES // 1024} KiB.")
    try:
        values = tomllib.loads(decoded(files[name]).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        hint = 'write each line as key = value, with straight quotes, as in run = "./bot"'
        raise CrosstableError(f"{name} is not valid TOML: {error}; {hint}.") from None
    for key in values.keys() - _KEYS:
        raise CrosstableError(f"{name} has the unknown key {key!r:.40}; {suggestion(key, _KEYS)}")
    if type(values.get("format")) is not int:
        raise CrosstableError(f"{name} must begin with the line format = {FORMAT}.")
    check_version(name, values["format"], FORMAT)
    steps = values.get("build") or []
    build = tuple(
        _command(name, "build", each, files) for each in (steps if type(steps) is list else [steps])
    )
    run = _command(name, "run", values.get("run"), files)
    # Course systems and Windows drop the run bit.
    scripts = {words[0].removeprefix("./") for words in (*build, run) if "/" in words[0]}
    kept = {each: Executable(content) if each in scripts else content for each, content in files.items()}
    return Recipe(kept, build, run)


def _command(name: str, key: str, typed: object, files: Files) -> Command:
    words = split_command(typed) if isinstance(typed, str) and "\0" not in typed else []
    if not words:
        example = "cc -o bot bot.c" if key == "build" else "./bot"
        raise CrosstableError(f'In {name}, {key} must be a command in quotes, as in {key} = "{example}".')
    if shell := _SHELL_WORDS.intersection(words):
        raise CrosstableError(
            f"In {name}, {key} cannot use {min(shell)}, since no shell runs it; "
            'list the steps, as in build = ["first command", "second command"].'
        )
    program = PurePosixPath(words[0])
    if ".." in program.parts or not program.name:
        raise CrosstableError(f"In {name}, {key} must begin with an installed program or one in this folder.")
    if program.is_absolute():  # It may lie elsewhere on the machine that runs the bot.
        words[0] = program.name
    if words[0] in ("python", "python3", "py"):
        words[0] = sys.executable
    return tuple(each for word in words for each in _expanded(word, files))


def _expanded(word: str, files: Files) -> list[str]:
    """A word with * stands for the files that match it, as in a shell."""
    pattern = word.removeprefix("./")
    found = [each for each in files if each.count("/") == pattern.count("/") and fnmatchcase(each, pattern)]
    return [*map(as_argument, sorted(found))] if "*" in word and found else [word]
