import sys
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli.options import PLAYER_HELP, CodedGameOption, RecordArgument
from crosstable.cli.output import say
from crosstable.text import printable

if TYPE_CHECKING:
    from crosstable.games.rules import Event
    from crosstable.players.debugging import DebugSession
    from crosstable.referee.record import Record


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
    seat: Annotated[
        int | None, typer.Option(help="Whose turn; 0 moved first.  [default: its own]", metavar="N")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Do not ask it its earlier turns first.")] = False,
    use_pdb: Annotated[bool, typer.Option("--pdb", help="Open pdb on an exception, or on Ctrl-C.")] = False,
    game: CodedGameOption = None,
) -> None:
    """Put a bot back in a position of a record. It has no clock here, and a debugger works."""
    from crosstable.games.registry import open_game
    from crosstable.players.debugging import debug_session
    from crosstable.referee.record import Record

    record, rules = Record.load(file), open_game(game) if game else None
    with debug_session(record, player, seat, at, rules) as session:
        _show(record, session, fresh=fresh, use_pdb=use_pdb)


def _told(event: "Event", record: "Record") -> str:
    """Its sentence, except that a sealed move is named."""
    facts = vars(event)
    if event.routine and facts.get("move"):
        return f"{record.players[facts['seat']]} chooses {facts['move']}."
    return event.narrate(record.players)


def _show(record: "Record", session: "DebugSession", *, fresh: bool, use_pdb: bool) -> None:
    from crosstable.games.source import describe_crash
    from crosstable.games.turns import MoveRequest
    from crosstable.players.debugging import picture
    from crosstable.players.tracebacks import own_traceback

    turn = session.turn
    say(f"In the place of {record.players[turn.seat]}, at seat {turn.seat}.")
    if turn.state is not None:
        say(f"\n{picture(record, turn)}\n")
    say(f"In the record: {_told(record.log[turn.n - 1].event, record)}")
    try:
        request = session.run(fresh=fresh)
    except (Exception, SystemExit, KeyboardInterrupt) as error:
        say(own_traceback(error).rstrip())
        if use_pdb:
            import pdb

            pdb.post_mortem(error.__traceback__)
        sys.exit(printable(f"Now it stops with {describe_crash(error)}."))
    if request is None:
        say("Now it hears all that without a fault.")
    elif isinstance(request, MoveRequest):
        ruling = turn.rules.decide(turn.state, turn.seat, request)[0]
        say(f"Now: {_told(ruling, record)}")
    else:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(request).items() if value is not None)
        say(f"Now it asks: {request.type}({fields})")
