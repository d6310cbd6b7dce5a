from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import say, say_json, spare_stdout
from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.text import listed

HEADINGS = {
    "--gauntlet": "Who plays",
    "--games": "The games",
    "--class-list": "Marks",
    "--move-time": "Limits on bots",
    "--out": "Running it",
}


def league(
    game: options.GameArgument,
    players: Annotated[
        list[str], typer.Argument(help=f"{options.PLAYER_HELP} Or a folder of submissions.", metavar="PLAYER")
    ],
    gauntlet: Annotated[
        list[str] | None,
        typer.Option(
            help="A challenger, or a folder of them, to meet only the other players.", metavar="PLAYER"
        ),
    ] = None,
    entry: Annotated[
        str | None, typer.Option(help="The bot within each student's files, as in bot.py.", metavar="FILE")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(
            help="For each pair; an even number.  [default: 10, or 20 for marks]",
            min=2,
            max=10**6,
            metavar="N",
        ),
    ] = None,
    opening_moves: Annotated[
        int,
        typer.Option(help="Begin each two games with this many moves by lot.", min=0, max=100, metavar="N"),
    ] = 0,
    boards: Annotated[
        int | None,
        typer.Option(
            help="How many times to deal the players into heats.  [default: 20]",
            min=1,
            max=10**5,
            metavar="N",
        ),
    ] = None,
    heat_size: Annotated[
        int | None,
        typer.Option(
            help="Players in each game.  [default: 2 if the game allows; 4 in Truckin']",
            min=2,
            max=16,
            metavar="N",
        ),
    ] = None,
    settings: options.SetOption = None,
    seed: Annotated[
        int | None, typer.Option(help="Decides every game.  [default: 0, but dice are secret]", metavar="N")
    ] = None,
    class_list: Annotated[
        Path | None,
        typer.Option(help="Give marks to these students: a sheet, or an exported gradebook.", metavar="FILE"),
    ] = None,
    rubric: Annotated[Path | None, typer.Option(help="Give marks by this TOML file.", metavar="FILE")] = None,
    id_column: options.IdColumnOption = None,
    name_column: options.NameColumnOption = None,
    sheet: options.SheetOption = None,
    gradebook_column: Annotated[
        str | None, typer.Option(help="The exported gradebook's column for the marks.", metavar="HEADING")
    ] = None,
    move_time: Annotated[
        float, typer.Option(help="A slower move of a bot's file or command loses.", metavar="SECONDS")
    ] = DEFAULT_LIMITS.move_time,
    start_time: options.StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: options.MemoryOption = DEFAULT_LIMITS.megabytes,
    sandbox: options.SandboxOption = False,
    deny: options.DenyOption = None,
    out: Annotated[
        Path | None,
        typer.Option(help="For the results and reports.  [default: league-GAME]", metavar="FOLDER"),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Discard the results that the folder holds.")
    ] = False,
    workers: Annotated[
        int | None,
        typer.Option(help="Games at a time.  [default: one for each core]", min=1, max=1024, metavar="N"),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="Play on this Dask cluster.", metavar="ADDRESS")
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Rate or mark a folder of bots, with no server. Run it again to resume.

    For example: crosstable league classic submissions/ greedy
    """
    from crosstable.cli.league_session import LeagueSession
    from crosstable.cli.ratings import show_ratings
    from crosstable.league.exports import save_report
    from crosstable.league.planning import plan_league
    from crosstable.league.report import report_on

    options.check_players([*players, *(gauntlet or ())])
    options.check_workers(workers, scheduler)
    if not class_list and (id_column or name_column or sheet or gradebook_column):
        raise CrosstableError("Columns and sheets are those of a class list; give it with --class-list.")
    marking = None
    if is_graded := bool(class_list or rubric):
        from crosstable.cli.grading import MarkingOptions, grade

        marking = MarkingOptions(rubric, class_list, id_column, name_column or (), sheet, gradebook_column)
    limits = Limits(
        start_time=start_time,
        move_time=move_time,
        megabytes=memory,
        sandbox=sandbox,
        denied=options.denied_modules(deny or ["house"] * is_graded),
        cpu_time=is_graded,
    )
    with spare_stdout(as_json):
        planned = plan_league(
            game,
            players,
            gauntlet=gauntlet or (),
            entry=entry,
            games=games,
            opening_moves=opening_moves,
            boards=boards,
            heat_size=heat_size,
            settings=options.game_settings(settings),
            seed=seed,
            limits=limits,
            is_graded=is_graded,
            private=marking.teachers_files if marking else (),
        )
        if not scheduler:
            options.check_sandbox(planned.terms.limits)
        folder = out or Path(f"league-{Path(game).stem if planned.terms.files else planned.game.name}")
        session = LeagueSession(folder, fresh, workers, scheduler)
        if marking:
            document, saved = grade(planned, session, marking, as_json)
        else:
            with session.play(lambda _: planned) as journal:
                report = report_on(planned, journal)
                try:
                    document, saved = asdict(report), save_report(report, folder)
                finally:  # A spreadsheet may be holding a file open.
                    if not as_json:
                        show_ratings(report, folder)
    if as_json:
        say_json(document)
    else:
        say(f"\nSaved in {folder}: {listed(saved)}.")
