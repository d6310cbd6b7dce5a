from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli import options
from crosstable.cli.output import progress_bar, say, say_json, spare_stdout
from crosstable.errors import CrosstableError
from crosstable.players.limits import DEFAULT_LIMITS, Limits
from crosstable.text import listed, to_standard_error

if TYPE_CHECKING:
    from crosstable.tournaments.league.journal import Journal
    from crosstable.tournaments.league.schedule import League

_INTERRUPTED = 130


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
        typer.Option(help="For each pair; an even number.  [default: 10]", min=2, max=10**6, metavar="N"),
    ] = None,
    opening_moves: Annotated[
        int,
        typer.Option(help="Begin each two games with this many moves by lot.", min=0, max=100, metavar="N"),
    ] = 0,
    boards: Annotated[
        int | None,
        typer.Option(
            help="How many boards of Truckin' to play.  [default: 20]", min=1, max=10**5, metavar="N"
        ),
    ] = None,
    heat_size: Annotated[
        int | None,
        typer.Option(help="Truckers on a board at once.  [default: 4]", min=2, max=16, metavar="N"),
    ] = None,
    settings: options.SetOption = None,
    seed: Annotated[int, typer.Option(help="Decides every game.", metavar="N")] = 0,
    move_time: Annotated[
        float, typer.Option(help="A slower move of a bot's file or command loses.", metavar="SECONDS")
    ] = DEFAULT_LIMITS.move_time,
    start_time: options.StartTimeOption = DEFAULT_LIMITS.start_time,
    memory: options.MemoryOption = DEFAULT_LIMITS.megabytes,
    workers: Annotated[
        int | None,
        typer.Option(help="Games at a time.  [default: one for each core]", min=1, max=1024, metavar="N"),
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
    as_json: options.JsonOption = False,
) -> None:
    """Play many games between bots, and rate them. Run it again to resume.

    For example: crosstable league classic submissions/ greedy
    """
    from crosstable.cli.ratings import show_ratings
    from crosstable.tournaments.league.exports import save_report
    from crosstable.tournaments.league.journal import open_journal
    from crosstable.tournaments.league.planning import plan_league
    from crosstable.tournaments.league.report import report_on

    options.check_players([*players, *(gauntlet or ())])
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
            settings=options.game_settings(settings),
            seed=seed,
            limits=Limits(start_time=start_time, move_time=move_time, megabytes=memory),
        )
        folder = out or Path(f"league-{Path(planned.terms.game).stem}")
        with open_journal(folder, fresh=fresh) as journal:
            try:
                _play(planned, journal, folder, workers, scheduler)
            except KeyboardInterrupt:
                again = "the same command" + " without --fresh" * fresh
                to_standard_error(f"Stopped. The finished games are kept in {folder}; run {again} to resume.")
                raise typer.Exit(_INTERRUPTED) from None
            report = report_on(planned, journal)
            try:
                saved = save_report(report, folder)
            finally:  # A spreadsheet may be holding a file open.
                if not as_json:
                    show_ratings(report, folder)
    if as_json:
        say_json(asdict(report))
    else:
        say(f"\nSaved in {folder}: {listed(saved)}.")


def _play(
    planned: "League", journal: "Journal", folder: Path, workers: int | None, scheduler: str | None
) -> None:
    from rich.progress import MofNCompleteColumn, Progress

    from crosstable.tournaments.league.running import count_games, play_the_rest
    from crosstable.tournaments.league.workers import all_cores, local_crew

    played, total = count_games(planned, journal)
    if played:
        to_standard_error(
            f"{played:,} of {total:,} games are in {folder} already; --fresh would play them again."
        )
        if commands := [each.name for each in planned.entrants if each.portable]:
            to_standard_error(
                f"If {listed(commands, 'or')} changed in a file that its command omits, use --fresh."
            )
    if played == total:
        return
    if scheduler:
        from crosstable.tournaments.league.cluster import cluster_crew

        hiring = cluster_crew(planned.terms, planned.entrants, scheduler, to_standard_error)
    else:
        hiring = local_crew(planned.terms, planned.entrants, workers or all_cores(), folder / ".copies")
    with hiring as crew, progress_bar(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        task = bar.add_task(f"{len(planned.entrants)} players", total=total, completed=played)
        play_the_rest(planned, journal, folder, crew, lambda games: bar.advance(task, games))
