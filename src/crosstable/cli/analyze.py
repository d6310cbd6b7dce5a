from typing import TYPE_CHECKING, Annotated

import typer

from crosstable.cli.options import GameArgument, JsonOption
from crosstable.cli.output import progress_bar, say, say_json, say_table, spare_stdout
from crosstable.text import counted

if TYPE_CHECKING:
    from crosstable.analysis.sampling import Rates
    from crosstable.analysis.verdict import Verdict
    from crosstable.games.game import Game

_LETTERS = {"first": "W", "second": "L", "draw": "D", None: "?"}


def analyze(
    game: GameArgument,
    seconds: Annotated[float, typer.Option(help="The most time to take.", metavar="SECONDS")] = 10,
    memory: Annotated[int, typer.Option(help="The most for the solver's table.", metavar="MEGABYTES")] = 256,
    seed: Annotated[int, typer.Option(help="Decides the sample games.", metavar="N")] = 0,
    as_json: JsonOption = False,
) -> None:
    """Find who wins a game, and whether it suits a tournament."""
    from rich.progress import BarColumn

    from crosstable.analysis import verdict as analysis
    from crosstable.games.registry import load_game

    with spare_stdout(as_json), progress_bar("{task.description:<21}", BarColumn()) as bar:
        variation = load_game(game)
        task = bar.add_task("", total=1)

        def show(stage: str, done: float) -> None:
            bar.update(task, description=stage, completed=done)

        verdict = analysis.analyze(variation, seconds, seed, show, megabytes=memory)
    if as_json:
        say_json(verdict.to_json())
        return
    say(f"{variation.title}\n\n{_best_play(verdict, seconds)}\n")
    if any(verdict.openings.values()):
        say(f"First moves (W wins, D draws, L loses, ? not proven):\n\n{_openings(variation, verdict)}\n")
    rows = [("Random", *_cells(verdict.random_play)), ("Strong", *_cells(verdict.strong_play))]
    say_table(["Play", "Games", "First wins", "Second wins", "Draws", "Moves"], rows)
    say(f"\nRanges are 95% intervals. Strong play is {verdict.strong_simulations:,} simulations a move.\n")
    say(verdict.fitness)


def _best_play(verdict: "Verdict", seconds: float) -> str:
    if verdict.value is None:
        return (
            f"The value with best play was not proven in {counted(seconds, 'second')}; --seconds allows more."
        )
    if verdict.value == "draw":
        return "With best play the game is a draw."
    length = f" in {counted(verdict.win_in, 'move')}, counting both players'" if verdict.win_in else ""
    return f"With best play the {verdict.value} player wins{length}."


def _openings(game: "Game", verdict: "Verdict") -> str:
    """A board for each key that can be pressed, and a list of any moves that fit on none."""
    from crosstable.games.description import picks_of
    from crosstable.games.moves import split_move

    start, picks = game.start(), picks_of(game)
    boards: dict[str | None, list[str]] = {}
    unplaced = []
    for move in start.legal_moves:
        letter, (pick, target, key) = _LETTERS[verdict.openings[str(move)]], split_move(move)
        if target is not None or pick not in picks:
            unplaced.append(f"{move} {letter}")
        else:
            cell = start.play(move).last_cell if game.drops else pick
            boards.setdefault(key, list(start.cells.upper()))[cell] = letter
    pictures = [
        (f"Playing {key.upper()}\n" if key else "") + game.board.lay_out(labels)
        for key, labels in boards.items()
    ]
    return "\n\n".join(filter(None, [*pictures, ", ".join(unplaced)]))


def _cells(rates: "Rates | None") -> list[str]:
    if rates is None:
        return ["too few", "", "", "", ""]
    shares = [
        f"{s.mean:.0%} ({100 * s.low:.0f}-{100 * s.high:.0f})"
        for s in (rates.first, rates.second, rates.draw)
    ]
    return [
        f"{rates.games:,}",
        *shares,
        f"{rates.length.mean:.1f} ({rates.length.low:.1f}-{rates.length.high:.1f})",
    ]
