"""The time and memory that a game's value takes from an empty table, each game in a fresh process.

With no arguments, the games that have a target, and OpenSpiel's alpha-beta on those that it has.
With a size and optionally seconds, as in `6x5 600`, gravity on that board. Needs open-spiel, and Unix.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import Any

from crosstable import load_game
from crosstable.games.grid.validation import declare
from crosstable.search import warm_up
from crosstable.search.compiled.keys import keying_for
from crosstable.search.compiled.tables import tables_for
from crosstable.search.engines import new_prover
from crosstable.search.solver import VALUES, Solver
from crosstable.search.work import OutOfTimeError, finish

TARGET_SECONDS = 5
TARGET_MEGABYTES = 1000
SHIPPED = ("classic", "misere", "wild", "notakto", "torus", "slide", "three-mens-morris", "vanishing", "cube")
FOUR = {"size": [4, 4], "k": 4}
GAMES: dict[str, dict[str, Any] | None] = {
    **dict.fromkeys(SHIPPED),
    "gravity 5x4": {"size": [5, 4], "k": 4, "gravity": True},
    "4x4": FOUR,
    "4x4 misere": FOUR | {"on_line": "mover-loses"},
    "4x4 wild": FOUR | {"symbols": "either"},
    "4x4 notakto": FOUR | {"symbols": "shared", "on_line": "mover-loses"},
    "5x4": {"size": [5, 4], "k": 4},
}
THEIR_NAMES = {
    "classic": "tic_tac_toe",
    "misere": "misere(game=tic_tac_toe())",
    "torus": "gomoku(size=3,connect=3,wrap=true)",
    "cube": "gomoku(size=3,dims=3,connect=3)",
    "gravity 5x4": "connect_four(rows=4,columns=5)",
    "4x4": "mnk(m=4,n=4,k=4)",
    "5x4": "mnk(m=5,n=4,k=4)",
}


def ours(
    name: str, values: dict[str, Any] | None, seconds: float, megabytes: int
) -> tuple[str, float, float]:
    """The value, the CPU seconds (with building tables and finding symmetries) and the peak megabytes."""
    warm_up()
    for cached in (tables_for, keying_for):  # Warming up built classic's.
        cached.cache_clear()
    game = load_game(name) if values is None else declare("trial", values)
    began, value = time.process_time(), "unsolved"
    with suppress(OutOfTimeError):
        work = Solver(new_prover(game, megabytes)).winner(game.start())
        value = VALUES[finish(work, time.monotonic() + seconds)]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return value, time.process_time() - began, peak / 1e6


def theirs(name: str) -> str:
    """OpenSpiel exposes only its Python alpha-beta, over its C++ rules. It has no table."""
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game = pyspiel.load_game(name)
    began = time.process_time()

    class Timed:
        def __init__(self, state: Any) -> None:
            self._state = state

        def clone(self) -> "Timed":
            if time.process_time() - began > TARGET_SECONDS:
                raise OutOfTimeError
            return Timed(self._state.clone())

        def __getattr__(self, attribute: str) -> Any:
            return getattr(self._state, attribute)

    with suppress(OutOfTimeError):
        alpha_beta_search(game, Timed(game.new_initial_state()))
        return f"{time.process_time() - began:.2f} s"
    return f"over {TARGET_SECONDS} s"


def in_a_fresh_process(function: Any, *arguments: object) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def targets() -> None:
    for name, values in GAMES.items():
        value, seconds, peak = in_a_fresh_process(ours, name, values, 60, 256)
        met = value != "unsolved" and seconds < TARGET_SECONDS and peak < TARGET_MEGABYTES
        peer = f"  OpenSpiel: {in_a_fresh_process(theirs, THEIR_NAMES[name])}" if name in THEIR_NAMES else ""
        print(f"{name:>17}  {value:>8} {seconds:6.3f} s {peak:4.0f} MB  {'met' if met else 'missed'}{peer}")


def gravity(size: str, seconds: str = "600") -> None:
    values = {"size": size, "k": 4, "gravity": True}
    value, spent, peak = in_a_fresh_process(ours, size, values, float(seconds), 700)
    print(f"gravity {size}: {value} after {spent:.2f} s, {peak:.0f} MB")


if __name__ == "__main__":
    in_a_fresh_process(warm_up)  # So that the compiler's memory is not counted.
    gravity(*sys.argv[1:]) if sys.argv[1:] else targets()
