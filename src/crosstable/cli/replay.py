from typing import Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import say, say_json, spare_stdout


def replay(
    file: options.RecordArgument,
    verify: Annotated[bool, typer.Option("--verify", help="Judge the game again.")] = False,
    game: options.CodedGameOption = None,
    world_file: options.SaveWorldOption = None,
    at: options.AtOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Show a record move by move."""
    from crosstable.cli.kinds import display_for
    from crosstable.cli.records import show, summary
    from crosstable.games.registry import open_game
    from crosstable.referee.record import Record

    record = Record.load(file)
    options.check_world_options(world_file, at, display := display_for(record.game))
    with spare_stdout(as_json):
        coded = open_game(game) if game else None
        if verify:
            record.verify(coded)
    if world_file:
        display.save_world(record, at or 0, world_file)
    if as_json:
        say_json(summary(record) | {"verified": verify})
        return
    show(record, coded, in_full=True)
    if verify:
        say("Verified: the referee rules the same on every move.")
