from typing import Annotated

import typer

from crosstable.cli.options import GameArgument, JsonOption, SetOption, game_settings
from crosstable.cli.output import progress_bar, say, say_json, say_table, spare_stdout


def analyze(
    game: GameArgument,
    seconds: Annotated[float, typer.Option(help="The most time to take.", metavar="SECONDS")] = 30,
    memory: Annotated[int, typer.Option(help="The most for the solver's table.", metavar="MEGABYTES")] = 256,
    seed: Annotated[int, typer.Option(help="Decides the sample games.", metavar="N")] = 0,
    games: Annotated[
        int, typer.Option(help="The most to play between strong players.", min=5, max=10**5, metavar="N")
    ] = 200,
    simulations: Annotated[
        int | None,
        typer.Option(
            help="A move, in strong play.  [default: 2000 if declared]", min=1, max=10**6, metavar="N"
        ),
    ] = None,
    settings: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """Find who wins a game, and whether it suits a tournament."""
    from rich.progress import BarColumn

    from crosstable.analysis.kinds import analyzer_for
    from crosstable.games.registry import open_game

    with spare_stdout(as_json), progress_bar("{task.description:<21}", BarColumn()) as bar:
        opened = open_game(game, game_settings(settings))
        analyzer = analyzer_for(opened)
        task = bar.add_task("", total=1)

        def show(stage: str, done: float) -> None:
            bar.update(task, description=stage, completed=done)

        verdict = analyzer.analyze(opened, seconds, seed, show, memory, games, simulations)
    if as_json:
        say_json(verdict.to_json())
        return
    say("\n\n".join([opened.title, *analyzer.findings(opened, verdict, seconds)]) + "\n")
    for headings, *rows in analyzer.tables(opened, verdict):
        say_table(headings, rows)
        say()
    say(f"{analyzer.note(verdict)}\n")
    say(verdict.fitness)
