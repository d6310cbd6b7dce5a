from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from crosstable.cli.options import JsonOption, check_workers
from crosstable.cli.output import progress_bar, say, say_json, say_table, spare_stdout
from crosstable.errors import CrosstableError
from crosstable.text import as_typed, to_standard_error

if TYPE_CHECKING:
    from crosstable.inventing.finds import Find, Invention

_INTERRUPTED = 130


def _count(text: str, most: int) -> Any:
    return typer.Option(help=text, min=1, max=most, metavar="N")


def invent(
    seconds: Annotated[float, typer.Option(help="The time to take in all.", metavar="SECONDS")] = 300,
    seed: Annotated[int, typer.Option(help="Decides which games are tried.", metavar="N")] = 0,
    like: Annotated[
        str | None, typer.Option(help="Find the nearest better games to this variation.", metavar="GAME")
    ] = None,
    min_cells: Annotated[int, _count("The fewest empty cells at the start.", 512)] = 9,
    max_cells: Annotated[int | None, _count("The most.  [default: 81, or enough for --like]", 512)] = None,
    min_moves: Annotated[int, _count("The least mean length of a game.", 1000)] = 12,
    max_moves: Annotated[int, _count("The most.", 1000)] = 60,
    finds: Annotated[int, _count("How many games to return.", 50)] = 6,
    out: Annotated[
        Path | None,
        typer.Option(help="For the finds and their page.  [default: invented-SEED]", metavar="FOLDER"),
    ] = None,
    workers: Annotated[int | None, _count("Processes.  [default: one for each core]", 1024)] = None,
    scheduler: Annotated[
        str | None, typer.Option(help="Search on this Dask cluster.", metavar="ADDRESS")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Search for variations that are fair, decisive and deep. Run it again to resume."""
    from rich.progress import BarColumn

    from crosstable.games.registry import open_game
    from crosstable.inventing import running
    from crosstable.inventing.journal import open_journal
    from crosstable.inventing.page import PAGE, write_files
    from crosstable.inventing.search import Search
    from crosstable.inventing.targets import Goal, goal_like
    from crosstable.league.workers import WorkersLostError, open_workers
    from crosstable.search.work import check_budget

    check_budget(seconds=seconds)
    check_workers(workers, scheduler)
    with spare_stdout(as_json):
        base = goal_like(open_game(like)) if like else Goal()
    goal = Goal(seed, base.like, min_cells, max_cells or base.max_cells, min_moves, max_moves)
    folder = out or Path(f"invented-{seed}" + (f"-like-{Path(like).stem}" if like else ""))
    with open_journal(folder, goal) as journal:
        if any(journal.rounds()):
            to_standard_error(f"Resuming the search in {folder}; more --seconds take it further.")
        try:
            with (
                open_workers(workers, scheduler, to_standard_error) as pool,
                progress_bar("{task.description:<46}", BarColumn()) as bar,
            ):
                task, told = bar.add_task("", total=1), set()

                def show(progress: running.Progress) -> None:
                    words = f"{progress.phase}: {progress.tried:,} games tried"
                    bar.update(task, description=words, completed=progress.done)
                    if bar.disable and (news := (progress.phase, int(10 * progress.done))) not in told:
                        told.add(news)
                        to_standard_error(f"{progress.done:4.0%} {words}")

                invention = running.run(Search(goal, finds), pool, seconds, show, journal)
        except WorkersLostError as error:
            raise CrosstableError(f"{error} Run the same command to resume.") from None
        except KeyboardInterrupt:
            to_standard_error(f"Stopped. The search is kept in {folder}; run the same command to resume.")
            raise typer.Exit(_INTERRUPTED) from None
        if not invention.finds:
            raise CrosstableError("No game was found to measure; allow more --seconds, or widen the limits.")
        limits = {key: value for key, value in vars(goal).items() if value != getattr(base, key)}
        options = {"seconds": f"{seconds:g}", "seed": seed, **limits, "like": like, "finds": finds}
        options["workers"] = pool.size or None  # They set the size of a round, and so what is tried.
        words = [
            (f"--{key.replace('_', '-')}", str(value)) for key, value in options.items() if value is not None
        ]
        command = as_typed(["crosstable", "invent", *(word for pair in words for word in pair)])
        write_files(invention, folder, command)
    if as_json:
        say_json(invention.to_json() | {"command": command})
        return
    _report(invention)
    say(f"\nSee {folder / PAGE}, or try: {as_typed(_try(folder, invention.finds[0]))}\nFound by: {command}")


def _try(folder: Path, find: "Find") -> list[str]:
    return ["crosstable", "play", str(folder / f"{find.name}.toml"), "human", "mcts"]


def _report(invention: "Invention") -> None:
    from crosstable.analysis.measures import PROXIES
    from crosstable.analysis.sampling import percent
    from crosstable.inventing.targets import SIMULATIONS

    def row(name: str, find: "Find") -> list[object]:
        figures: list[object] = [""] * 5
        if found := find.measures:
            shares = map(percent, (found.balance, found.draws))
            figures = [found.balance.games, *shares, f"{found.length.mean:.0f}", found.depth.mean]
        return [name, *figures, ", ".join(find.misses) or "none"]

    named = [(find.name, find) for find in invention.finds]
    named += [("original", invention.original)] if invention.original else []
    say(f"Looked at {len(invention.tried):,} different games in {invention.seconds:.0f} seconds.")
    say(f"{invention.summary}\n")
    for name, find in named:
        say(f"{name}: {', '.join(find.toml.splitlines()[1:]) or 'classic'}")
    say()
    headings = ["Find", "Games", "First's score", "Draws", "Moves", "Steps", "Misses"]
    say_table(headings, [row(*each) for each in named])
    say(f"\nFrom fresh games at {SIMULATIONS:,} simulations a move. Ranges are 95% intervals.\n{PROXIES}")
