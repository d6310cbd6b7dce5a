"""The arguments and options that several commands have, and reading them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from crosstable.errors import CrosstableError

GAME_HELP = "A game's name, or a .toml or .py file."
PLAYER_HELP = "A house bot such as random or perfect, bot.py, bot.py:Class or exec:COMMAND."
SERVER_HELP = "host, host:port or a URL."
DEFAULT_DATA = Path("crosstable.db")

GameArgument = Annotated[str, typer.Argument(help=GAME_HELP, metavar="GAME")]
RecordArgument = Annotated[Path, typer.Argument(help="A record, as play --record saves it.", metavar="FILE")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
PageOption = Annotated[int, typer.Option(min=1, help="Which page of a long list.", metavar="N")]
CodedGameOption = Annotated[
    str | None, typer.Option(help="The .py file of the record's game, if it is coded.", metavar="FILE")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", help="A setting, as listed by: crosstable games truckin", metavar="NAME=VALUE"),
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
ServerOption = Annotated[str, typer.Option(envvar="CROSSTABLE_SERVER", help=SERVER_HELP, metavar="ADDRESS")]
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
    for typed in players:
        is_file = os.path.isfile(typed)  # noqa: PTH113 - Path raises for a command that is too long.
        if is_file and Path(typed).suffix.lower() not in ("", ".py", ".zip"):
            raise CrosstableError(
                f'{typed} is not Python; give the command that runs it, in quotes, as in "exec:node bot.js".'
            )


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


def check_world_options(path: Path | None, at: int | None, *, has_world: bool) -> None:
    check_target(path, "world")
    if path is None and at is not None:
        raise CrosstableError("--at says when to save the world, so it needs --save-world FILE.")
    if path is not None and not has_world:
        raise CrosstableError("Only a game of Truckin' has a world to save.")
    if path is not None and path.suffix.lower() != ".json":
        raise CrosstableError(f"Give the world a name that ends in .json, so that play knows it: not {path}.")
