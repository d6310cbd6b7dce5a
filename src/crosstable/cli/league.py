import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli.bots import PLAYER_HELP, MemoryOption, StartTimeOption
from crosstable.cli.output import GameArgument, JsonOption, say, say_json, say_table, spare_stdout
from crosstable.cli.play import read_setting
from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.text import listed, printable

if TYPE_CHECKING:
    from crosstable.tournaments.league.journal import Journal
    from crosstable.tournaments.league.report import Report
    from crosstable.tournaments.league.schedule import League

_INTERRUPTED = 130
_MOST_FULL_COLUMNS = 12


def league(
    game: GameArgument,
    players: Annotated[
        list[str], typer.Argument(help=f"{PLAYER_HELP} Or a folder of submissions.", metavar="PLAYER...")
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
        int | None, typer.Option(help="For each pair; an even number.  [default: 10]", min=2, max=10**6)
    ] = None,
    opening_moves: Annotated[
        int, typer.Option(help="Begin each two games with this many moves by lot.", min=0, max=100)
    ] = 0,
    boards: Annotated[int | None, typer.Option(help="Of Truckin'.  [default: 20]", min=1, max=10**5)] = None,
    heat_size: Annotated[int | None, typer.Option(help="In Truckin'.  [default: 4]", min=2, max=16)] = None,
    settings: Annotated[
        list[str] | None, typer.Option("--set", help="A setting of Truckin'.", metavar="NAME=VALUE")
    ] = None,
    seed: Annotated[int, typer.Option(help="Decides every game.")] = 0,
    move_time: Annotated[
        float, typer.Option(help="For a file or a command; a slower move loses.", metavar="SECONDS")
    ] = DEFAULT_LIMITS.move_time,
    start_time: StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: MemoryOption = DEFAULT_LIMITS.megabytes,
    workers: Annotated[
        int | None, typer.Option(help="Games at a time.  [default: one for each core]", min=1, max=1024)
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="Play on this Dask cluster.", metavar="ADDRESS")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(help="For the results and reports.  [default: league-GAME]", metavar="FOLDER"),
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Discard the results that the folder holds.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Play many games between bots, and rate them. Run it again to resume."""
    from crosstable.tournaments.league.exports import save_report
    from crosstable.tournaments.league.journal import open_journal
    from crosstable.tournaments.league.planning import plan_league
    from crosstable.tournaments.league.report import report_on

    if workers and scheduler:
        raise CrosstableError("Give --workers or --scheduler, not both: a cluster has its own workers.")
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
            settings=dict(map(read_setting, settings or ())),
            seed=seed,
            limits=Limits(start_time=start_time, move_time=move_time, megabytes=memory),
        )
        folder = out or Path(f"league-{Path(planned.terms.game).stem}")
        with open_journal(folder, fresh=fresh) as journal:
            try:
                _play(planned, journal, folder, workers, scheduler)
            except KeyboardInterrupt:
                again = "the same command" + " without --fresh" * fresh
                _tell(f"Stopped. The finished games are kept in {folder}; run {again} to resume.")
                raise typer.Exit(_INTERRUPTED) from None
            report = report_on(planned, journal)
            try:
                saved = save_report(report, folder)
            finally:  # A spreadsheet may be holding a file open.
                if not as_json:
                    _show(report, folder)
    if as_json:
        say_json(asdict(report))
    else:
        say(f"\nSaved in {folder}: {listed(saved)}.")


def _tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def _play(
    planned: "League", journal: "Journal", folder: Path, workers: int | None, scheduler: str | None
) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from crosstable.tournaments.league.running import count_games, play_the_rest
    from crosstable.tournaments.league.workers import all_cores, local_crew

    played, total = count_games(planned, journal)
    if played:
        _tell(f"{played:,} of {total:,} games are in {folder} already; --fresh would play them again.")
        if commands := [each.name for each in planned.entrants if each.portable]:
            _tell(f"If {listed(commands, 'or')} changed in a file that its command omits, use --fresh.")
    if played == total:
        return
    if scheduler:
        from crosstable.tournaments.league.cluster import cluster_crew

        hiring = cluster_crew(planned.terms, planned.entrants, scheduler, _tell)
    else:
        hiring = local_crew(planned.terms, planned.entrants, workers or all_cores(), folder / ".copies")
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal, refresh_per_second=4
    )
    with hiring as crew, bar:
        task = bar.add_task(f"{len(planned.entrants)} players", total=total, completed=played)
        play_the_rest(planned, journal, folder, crew, lambda games: bar.advance(task, games))


def _show(report: "Report", folder: Path) -> None:
    from crosstable.tournaments.sheet_writing import one_line

    say(f"{report.title}. {report.description}\n")
    headings = ["Rank", "Player", "Rating", f"{report.confidence:.0%} interval", "Score", "W-D-L", "Faults"]
    rows = [
        [
            *(each.rank, each.name, each.rating, f"{each.low} to {each.high}", f"{each.share:.0%}"),
            *(f"{each.won}-{each.drawn}-{each.lost}", each.faulty_games),
            *([f"${each.mean_cash:,}"] if report.has_cash else []),
        ]
        for each in report.standings
    ]
    say_table([*headings, *["Mean cash"] * report.has_cash], rows)
    for note in report.notes:
        say(note)
    _show_crosstable(report)
    for player in report.standings:
        for each in player.faults:
            reason = each.reason.replace("_", " ")
            say(f"\n{player.name}: {reason} in {each.games:,} of {player.games:,} games.")
            say(f"  First: {one_line(each.detail)}\n  To see it: crosstable replay {folder / each.record}")
    for sentence in report.not_entered:
        say(f"\nNot entered: {one_line(sentence)}")


def _show_crosstable(report: "Report") -> None:
    numbers = range(1, len(report.standings) + 1)
    if len(numbers) <= _MOST_FULL_COLUMNS:
        say("\nThe percentage of the points that each row took from each column:")
        headings = list(map(str, numbers))
        cells = [[f"{100 * each.share:.0f}" if each else "." for each in row] for row in report.crosstable]
    else:
        say("\nThe tenths of the points that each row took from each column, with + for all:")
        headings = ["".join(str(number % 10) for number in numbers)]
        cells = [
            ["".join("0123456789+"[int(10 * each.points // each.total)] if each else "." for each in row)]
            for row in report.crosstable
        ]
    rows = zip(numbers, report.standings, cells, strict=True)
    say_table(["", "Player", *headings], [[number, each.name, *row] for number, each, row in rows])
