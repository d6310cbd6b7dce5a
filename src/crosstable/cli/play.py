from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli.bots import PLAYER_HELP, MemoryOption, StartTimeOption, echo
from crosstable.cli.output import JsonOption, say_json, spare_stdout
from crosstable.cli.replay import (
    AtOption,
    SaveWorldOption,
    check_target,
    check_world_options,
    save_world,
    show,
    summary,
)
from crosstable.errors import CrosstableError
from crosstable.games.catalogue import open_game
from crosstable.games.game import Game
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.players.local import LocalMatch


def play(
    game: Annotated[
        str, typer.Argument(help="A game's name, a .toml or .py file, or a saved world.", metavar="GAME")
    ],
    players: Annotated[
        list[str],
        typer.Argument(help=f"{PLAYER_HELP} Or human, or learner:FILE.", metavar="PLAYER..."),
    ],
    seed: Annotated[int | None, typer.Option(help="Makes the game repeatable.")] = None,
    record: Annotated[Path | None, typer.Option(help="Save the record here.", metavar="FILE")] = None,
    move_time: Annotated[
        float | None,
        typer.Option(
            help=f"A slower move loses.  [default: {DEFAULT_LIMITS.move_time} for a file or a command]",
            metavar="SECONDS",
        ),
    ] = None,
    start_time: StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: MemoryOption = DEFAULT_LIMITS.megabytes,
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", help="A setting, as listed by: crosstable games truckin", metavar="NAME=VALUE"),
    ] = None,
    world_file: SaveWorldOption = None,
    at: AtOption = None,
    as_json: JsonOption = False,
) -> None:
    """Play one game on this machine. The first player moves first."""
    check_target(record, "record")
    with spare_stdout(as_json):
        opened = open_game(game, dict(map(read_setting, settings or ())))
        check_world_options(world_file, at, has_world=not isinstance(opened, Game))
        limits = Limits(start_time=start_time, megabytes=memory)
        with_person = any(player.strip().lower() == "human" for player in players)
        # Where every move will be shown afterwards, bots' output waits to be shown beside it.
        shown_later = isinstance(opened, Game) and not as_json and not with_person
        played = LocalMatch(
            opened,
            players,
            seed=seed,
            move_time=move_time,
            limits=limits,
            on_output=None if shown_later else echo,
        ).play_out()
    if record is not None:
        played.save(record)
    save_world(played, world_file, at)
    if as_json:
        say_json(summary(played))
    elif not with_person:
        show(played, in_full=False)


def read_setting(typed: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in typed.partition("="))
    if not equals:
        raise CrosstableError(f"Write a setting as NAME=VALUE, as in duration=400; {typed[:40]!r} is not.")
    name = name.lower().replace("-", "_")
    with suppress(ValueError):
        return name, int(value)
    return name, {"true": True, "false": False}.get(value.lower(), value)
