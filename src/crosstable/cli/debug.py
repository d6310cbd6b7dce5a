import sys
from typing import Annotated

import typer

from crosstable.cli.options import PLAYER_HELP, CodedGameOption, RecordArgument
from crosstable.cli.output import say
from crosstable.text import printable


def debug(
    file: RecordArgument,
    player: Annotated[str, typer.Argument(help=PLAYER_HELP, metavar="PLAYER")],
    at: Annotated[
        int | None,
        typer.Option(
            min=0,
            metavar="N",
            help="After this many moves, ticks or rounds.  [default: the first fault, or the last turn]",
        ),
    ] = None,
    seat: Annotated[int | None, typer.Option(help="Whose turn to take; 0 moved first.", metavar="N")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not ask it its earlier turns first.")] = False,
    use_pdb: Annotated[bool, typer.Option("--pdb", help="Open pdb on an exception, or on Ctrl-C.")] = False,
    game: CodedGameOption = None,
) -> None:
    """Put a bot back in a position of a record. It has no clock here, and a debugger works."""
    from crosstable.games.board_rules import MoveRequest
    from crosstable.games.registry import load_game
    from crosstable.games.source import describe_crash
    from crosstable.players.rehearsal import Rehearsal, find_turn, picture
    from crosstable.players.tracebacks import own_traceback
    from crosstable.referee.record import Record, rules_of

    record, rules = Record.load(file), load_game(game) if game else None
    turn = find_turn(record, seat, at, rules)
    rehearsal = Rehearsal(record, player, turn, rules)
    say(f"In the place of {record.players[turn.seat]}, at seat {turn.seat}.")
    if turn.state is not None:
        say(f"\n{picture(turn.state, turn.seat)}\n")
    say(f"In the record: {record.log[turn.n - 1].event.narrate(record.players)}")
    try:
        request = rehearsal.run(fresh=fresh)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        say(own_traceback(error).rstrip())
        if use_pdb:
            import pdb

            pdb.post_mortem(error.__traceback__)
        sys.exit(printable(f"Now it stops with {describe_crash(error)}."))
    if request is None:
        say("Now it hears all that without a fault.")
    elif isinstance(request, MoveRequest):
        ruling = rules_of(record, rules).decide(turn.state, turn.seat, request)[0]
        say(f"Now: {ruling.narrate(record.players)}")
    else:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(request).items() if value is not None)
        say(f"Now it asks: {request.type}({fields})")
