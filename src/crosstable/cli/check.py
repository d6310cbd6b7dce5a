from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import say, say_json, spare_stdout
from crosstable.players.limits import DEFAULT_LIMITS, Limits, check_seconds
from crosstable.text import as_typed


def check(
    player: Annotated[str, typer.Argument(help=options.PLAYER_HELP, metavar="PLAYER")],
    game: Annotated[
        list[str] | None,
        typer.Option(
            "--game",
            help="A name or a file; repeat it for more.  [default: classic, or truckin]",
            metavar="GAME",
        ),
    ] = None,
    tournament: Annotated[
        str | None, typer.Option(help="Try this tournament's variations, on its clock.", metavar="NAME")
    ] = None,
    server: options.ServerOption = "localhost",
    move_time: Annotated[
        float | None,
        typer.Option(
            help=f"The time for each move.  [default: {DEFAULT_LIMITS.move_time}]", metavar="SECONDS"
        ),
    ] = None,
    start_time: options.StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: options.MemoryOption = DEFAULT_LIMITS.megabytes,
    seconds: Annotated[
        float, typer.Option(help="Roughly the most time for each board game.", metavar="SECONDS")
    ] = 15,
    seed: Annotated[int, typer.Option(help="Decides the trial games.", metavar="N")] = 1,
    record: Annotated[
        Path | None, typer.Option(help="Save the first game with a fault here.", metavar="FILE")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Try a bot and explain what is wrong with it. The exit status is 1 if it has a fault."""
    from crosstable.cli import checking
    from crosstable.cli.findings import show_report

    options.check_players([player])
    options.check_target(record, "record")
    check_seconds("a game's check", seconds)
    reports = []
    with spare_stdout(as_json):
        games, clock = checking.games_called(game or ()), DEFAULT_LIMITS.move_time
        if tournament:
            games, clock = checking.games_of_tournament(server, tournament, games)
        limits = Limits(
            start_time=start_time, move_time=clock if move_time is None else move_time, megabytes=memory
        )
        for report in checking.reports_on(player, games, limits, seconds, seed):
            reports.append(report)
            if not as_json:
                show_report(report, limits.move_time)
    problem = next((report.problem for report in reports if report.problem), None)
    if problem and record:
        problem.record.save(record)
    if as_json:
        say_json({"player": player, "ok": problem is None, "games": [each.to_json() for each in reports]})
    elif problem is None:
        say("No faults found.")
    elif record:
        say(f"To step through it: {as_typed(['crosstable', 'debug', str(record), player])}")
    else:
        say("To step through it, add --record FILE, and give that file to crosstable debug.")
    raise typer.Exit(1 if problem else 0)
