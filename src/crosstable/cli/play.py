from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import say_json, spare_stdout
from crosstable.errors import VariationError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.text import to_standard_error

if TYPE_CHECKING:
    from crosstable.referee.output import Output


def play(
    game: Annotated[
        str, typer.Argument(help="A game's name, a .toml or .py file, or a saved world.", metavar="GAME")
    ],
    players: Annotated[
        list[str],
        typer.Argument(help=f"{options.PLAYER_HELP} Or human, or learner:FILE.", metavar="PLAYER"),
    ],
    seed: Annotated[
        int | None, typer.Option(help="Makes the game repeatable, and its dice guessable.", metavar="N")
    ] = None,
    record: Annotated[Path | None, typer.Option(help="Save the record here.", metavar="FILE")] = None,
    move_time: Annotated[
        float | None,
        typer.Option(
            help=f"A slower move loses.  [default: {DEFAULT_LIMITS.move_time} for a bot's file or command]",
            metavar="SECONDS",
        ),
    ] = None,
    start_time: options.StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: options.MemoryOption = DEFAULT_LIMITS.megabytes,
    sandbox: options.SandboxOption = False,
    deny: options.DenyOption = None,
    settings: options.SetOption = None,
    world_file: options.SaveWorldOption = None,
    at: options.AtOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play one game on this machine. The first player moves first.

    For example: crosstable play classic human perfect
    """
    from crosstable.cli.kinds import display_for
    from crosstable.cli.records import show, summary
    from crosstable.games.registry import open_game
    from crosstable.players.local import CommandLineMatch
    from crosstable.players.warming_up import not_waiting_for_the_compiler

    options.check_players(players)
    options.check_target(record, "record")
    with spare_stdout(as_json), not_waiting_for_the_compiler() if seed is None else nullcontext():
        try:
            opened = open_game(game)
        except VariationError as error:
            if len(players) > 1:
                raise
            raise VariationError(f"{error} The game comes first, as in: play classic bot.py random") from None
        opened, display = open_game(opened, options.game_settings(settings)), display_for(opened)
        options.check_world_options(world_file, at, display)
        limits = Limits(
            start_time=start_time, megabytes=memory, sandbox=sandbox, denied=options.denied_modules(deny)
        )
        options.check_sandbox(limits)
        with_person = any(player.strip().lower() == "human" for player in players)
        # Where every move will be shown afterwards, bots' output waits to be shown beside it.
        shown_later = display.tells_every_move and not as_json and not with_person
        played = CommandLineMatch(
            opened,
            players,
            seed=seed,
            move_time=move_time,
            limits=limits,
            on_output=None if shown_later else _echo,
        ).play_out()
    if record is not None:
        played.save(record)
    if world_file:
        display.save_world(played, at or 0, world_file)
    if as_json:
        say_json(summary(played))
    elif not with_person:
        show(played, opened, in_full=False)


def _echo(output: "Output", names: Sequence[str]) -> None:
    to_standard_error(output.labelled(names))
