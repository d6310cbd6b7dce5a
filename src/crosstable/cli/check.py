from pathlib import Path
from textwrap import indent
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
    opponent: Annotated[
        list[str] | None,
        typer.Option(help="Play this bot, not the usual ones; repeat it for more.", metavar="PLAYER"),
    ] = None,
    settings: options.SetOption = None,
    tournament: Annotated[
        str | None, typer.Option(help="Try this tournament's games, on its clock.", metavar="NAME")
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
    sandbox: options.SandboxOption = False,
    deny: options.DenyOption = None,
    seconds: Annotated[
        float, typer.Option(help="Roughly the most time for each game.", metavar="SECONDS")
    ] = 15,
    seed: Annotated[int, typer.Option(help="Decides the trial games.", metavar="N")] = 1,
    record: Annotated[
        Path | None, typer.Option(help="Save the first game with a fault here.", metavar="FILE")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Try a bot and explain what is wrong with it. The exit status is 1 if it has a fault."""
    from crosstable.analysis.checking.findings import findings
    from crosstable.analysis.checking.kinds import usual_game
    from crosstable.cli import check_games
    from crosstable.games.registry import open_game

    options.check_players([player, *(opponent or ())])
    options.check_target(record, "record")
    check_seconds("a game's check", seconds)
    reports = []
    with spare_stdout(as_json):
        games, clock = [open_game(each) for each in game or ()], DEFAULT_LIMITS.move_time
        if tournament:
            games, clock = check_games.games_of_tournament(server, tournament, games)
        limits = Limits(
            start_time=start_time,
            move_time=clock if move_time is None else move_time,
            megabytes=memory,
            sandbox=sandbox,
            denied=options.denied_modules(deny),
        )
        options.check_sandbox(limits)
        chosen = options.game_settings(settings)
        games = [open_game(each, chosen) for each in games or [open_game(usual_game(player, limits))]]
        for report in check_games.reports_on(player, games, limits, seconds, seed, opponent or ()):
            reports.append(report)
            if not as_json:
                say(f"{report.game}: {'FAILED' if report.problem else 'ok'}")
                say(indent(findings(report, limits.move_time, "--seconds allows more"), "  "))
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
