"""The arguments and options that several commands have, and reading them."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.errors import CrosstableError

if TYPE_CHECKING:
    from crosstable.cli.kinds import Display
    from crosstable.players.limits import Limits

GAME_HELP = "A game's name, or a .toml or .py file."
PLAYER_HELP = "A house bot such as random, bot.py, bot.py:Class, Bot.java, a folder or exec:COMMAND."
SERVER_HELP = "host, host:port or a URL."
DEFAULT_DATA = Path("crosstable.db")

GameArgument = Annotated[str, typer.Argument(help=GAME_HELP, metavar="GAME")]
RecordArgument = Annotated[Path, typer.Argument(help="A record, as play --record saves it.", metavar="FILE")]
IdColumnOption = Annotated[str | None, typer.Option(help="The column of student IDs.", metavar="HEADING")]
NameColumnOption = Annotated[
    list[str] | None,
    typer.Option(metavar="HEADING", help="The column of names; repeat it for first and last."),
]
SheetOption = Annotated[str | None, typer.Option(help="The sheet of a workbook.", metavar="TITLE")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
PageOption = Annotated[int, typer.Option(min=1, help="Which page of a long list.", metavar="N")]
CodedGameOption = Annotated[
    str | None, typer.Option(help="The .py file of the record's game, if it is coded.", metavar="FILE")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", help="A setting, as listed by: crosstable games GAME", metavar="NAME=VALUE"),
]
SaveWorldOption = Annotated[
    Path | None,
    typer.Option("--save-world", help="Save a world of Truckin' to play on from.", metavar="FILE"),
]
AtOption = Annotated[
    int | None, typer.Option(help="The tick or round for --save-world.  [default: 0]", metavar="N", min=0)
]
StartTimeOption = Annotated[
    float, typer.Option(help="The time for a bot's file or command to load.", metavar="SECONDS")
]
MemoryOption = Annotated[
    int, typer.Option(help="The most memory for a bot's file or command.", metavar="MEGABYTES")
]
SandboxOption = Annotated[
    bool,
    typer.Option("--sandbox", help="Shut each bot's file or command off from this machine. Needs Linux."),
]
DenyOption = Annotated[
    list[str] | None,
    typer.Option(
        help="A module that bots cannot import; repeat it for more. house is the search and the house bots.",
        metavar="MODULE",
    ),
]
ServerOption = Annotated[str, typer.Option(envvar="CROSSTABLE_SERVER", help=SERVER_HELP, metavar="ADDRESS")]
TokenOption = Annotated[
    str | None,
    typer.Option(
        "--token",
        envvar="CROSSTABLE_TOKEN",
        help="A bot token, from a login slip or the Account page.",
        metavar="TOKEN",
    ),
]
PortOption = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.", metavar="N")]
LanOption = Annotated[bool, typer.Option("--lan", help="Let other machines in, and show the address to use.")]
PublicUrlOption = Annotated[
    str | None, typer.Option(help="The address that others use, if --lan shows the wrong one.", metavar="URL")
]
DataOption = Annotated[
    Path, typer.Option(envvar="CROSSTABLE_DATA", help="The hall's SQLite file.", metavar="FILE")
]
VariationsOption = Annotated[
    Path | None,
    typer.Option(
        envvar="CROSSTABLE_VARIATIONS",
        help="The hall's folder of variations.  [default: variations, beside --data]",
        metavar="FOLDER",
    ),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        envvar="CROSSTABLE_DATABASE", help="The PostgreSQL of a hall with several servers.", metavar="URL"
    ),
]


def check_players(players: Iterable[str]) -> None:
    """Explains a program that was given without exec:, or without the quotes that keep a command whole."""
    from crosstable.players.loading import is_program

    for before, typed in pairwise(["", *players]):
        if re.fullmatch(r"exec:(node|java)", before.lower()):
            raise CrosstableError(f'Give {typed} alone, or the command in quotes, as in "{before} {typed}".')
        is_file = os.path.isfile(typed)  # noqa: PTH113 - Path raises for a command that is too long.
        if is_file and Path(typed).suffix.lower() not in ("", ".zip") and not is_program(typed):
            raise CrosstableError(
                f"{typed} is not Python, JavaScript, Java, C or C++; write its commands in a bot.toml, "
                'or give the one that runs it, in quotes, as in "exec:ruby bot.rb".'
            )


def denied_modules(typed: Iterable[str] | None) -> tuple[str, ...]:
    from crosstable.sandbox import imports
    from crosstable.text import to_standard_error

    modules = imports.denied_modules(typed or ())
    for module in modules:
        imports.check_deniable(module)
        if not imports.is_installed(module):  # Not refused, since a cluster's workers may have it.
            to_standard_error(f"{module} is denied, but no module of that name is installed here.")
    return modules


def check_sandbox(limits: "Limits") -> None:
    """Before any work is done, and whoever plays."""
    if limits.sandbox:
        from crosstable.players.processes.self_test import require_sandbox

        require_sandbox(limits)


def check_workers(workers: int | None, scheduler: str | None) -> None:
    if workers and scheduler:
        raise CrosstableError("Give --workers or --scheduler, not both: a cluster has its own workers.")


def variations_folder(given: Path | None, data: Path) -> Path:
    return given or data.parent / "variations"


def split_settings(typed: Iterable[str] | None) -> dict[str, str]:
    settings = {}
    for each in typed or ():
        name, equals, value = (part.strip() for part in each.partition("="))
        if not equals:
            raise CrosstableError(f"Write a setting as NAME=VALUE, with no spaces; {each[:40]!r} is not.")
        settings[name.lower().replace("-", "_")] = value
    return settings


def game_settings(typed: Iterable[str] | None) -> dict[str, object]:
    return {name: _setting_value(value) for name, value in split_settings(typed).items()}


def _setting_value(typed: str) -> object:
    with suppress(ValueError):
        return int(typed)
    return {"true": True, "false": False}.get(typed.lower(), typed)


def check_target(path: Path | None, what: str) -> None:
    if path is not None and (path.is_dir() or not path.parent.is_dir()):
        raise CrosstableError(f"Cannot save the {what} as {path}: name a file in a folder that exists.")


def check_world_options(path: Path | None, at: int | None, display: "Display") -> None:
    check_target(path, "world")
    if path is None and at is not None:
        raise CrosstableError("--at says when to save the world, so it needs --save-world FILE.")
    if path is not None:
        display.check_has_world()
    if path is not None and path.suffix.lower() != ".json":
        raise CrosstableError(f"Give the world a name that ends in .json, so that play knows it: not {path}.")
