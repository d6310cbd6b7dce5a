from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli.output import GameArgument, JsonOption, say_json, spare_stdout
from crosstable.cli.replay import show, summary
from crosstable.errors import CrosstableError
from crosstable.players import local


def play(
    game: GameArgument,
    players: Annotated[
        list[str],
        typer.Argument(
            help="A house name, human, learner:FILE, bot.py or bot.py:Class.", metavar="PLAYER..."
        ),
    ],
    seed: Annotated[int | None, typer.Option(help="Makes the game repeatable.")] = None,
    record: Annotated[Path | None, typer.Option(help="Save the record here.", metavar="FILE")] = None,
    move_time: Annotated[float | None, typer.Option(help="A slower move loses.", metavar="SECONDS")] = None,
    as_json: JsonOption = False,
) -> None:
    """Play one game on this machine. The first player moves first."""
    if record is not None and (record.is_dir() or not record.parent.is_dir()):
        raise CrosstableError(f"Cannot save the record as {record}: name a file in a folder that exists.")
    with spare_stdout(as_json):
        played = local.play(game, players, seed=seed, move_time=move_time)
    if record is not None:
        played.save(record)
    if as_json:
        say_json(summary(played))
    elif all(seat.kind != "person" for seat in played.started.seats):
        show(played, every_board=False)
