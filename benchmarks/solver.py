"""The time and memory that a game's value takes from an empty table, each game in a fresh process.

With no arguments, the games that have a target, and OpenSpiel's alpha-beta on those that it has.
With a size and optionally seconds, as in `6x5 600`, gravity on that board.
With `qubic`, that game, with the default memory.
With `positions`, gravity's value, length and best move ten moves in, beside BitBully without its book.
Needs open-spiel, bitbully and Unix.
"""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from random import Random
from statistics import median
from typing import Any

from crosstable import Position, load_game
from crosstable.games.grid.validation import declare
from crosstable.search import solve, warm_up
from crosstable.search.compiled.keys import keying_for
from crosstable.search.compiled.tables import tables_for
from crosstable.search.engines import new_prover
from crosstable.search.solver import VALUES, Solver
from crosstable.search.work import OutOfTimeError, finish

TARGET_SECONDS = 5
TARGET_MEGABYTES = 1000
QUBIC_SECONDS = 600
POSITIONS = 50
MOVES_IN = 10
TARGET_RATIO = 2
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


def qubic() -> None:
    value, spent, peak = in_a_fresh_process(ours, "qubic", None, QUBIC_SECONDS, 256)
    met = "missed" if value == "unsolved" else "met"
    print(f"qubic: {value} after {spent:.0f} s, {peak:.0f} MB, target {QUBIC_SECONDS} s: {met}")


def random_opening(random: Random) -> tuple[Position, list[int]]:
    """Of gravity, where the game is not over and the next move cannot end it."""
    while True:
        position, moves = load_game("gravity").start(), []
        while len(moves) < MOVES_IN and not position.outcome:
            moves.append(random.choice(position.legal_moves))
            position = position.play(moves[-1])
        if not position.outcome and not any(position.play(move).outcome for move in position.legal_moves):
            return position, moves


def positions() -> None:
    """Both start each position with an empty table. The peer is asked only for its score, and no move."""
    from bitbully import BitBully, Board

    warm_up()
    peer, random, times = BitBully(opening_book=None), Random(0), []
    for _ in range(POSITIONS):
        position, moves = random_opening(random)
        board = Board(moves)
        peer.reset_transposition_table()
        began = time.process_time()
        solution = solve(position, seconds=600)
        between = time.process_time()
        score = peer.mtdf(board)
        times.append((between - began, time.process_time() - between))
        value = "first" if score > 0 else "second" if score else "draw"
        win_in = peer.score_to_moves_left(score, board) if score else None
        if (solution.value, solution.win_in) != (value, win_in):
            sys.exit(f"After {moves} we say {solution}, and BitBully says {value} in {win_in}.")
    our_total, their_total = map(sum, zip(*times, strict=True))
    ratio, typical = our_total / their_total, median(one / other for one, other in times)
    print(
        f"{POSITIONS} gravity positions, all answers alike: {our_total:.2f} s against BitBully's "
        f"{their_total:.2f} s, {ratio:.2f} times (median {typical:.2f}), "
        f"target {TARGET_RATIO}: {'met' if ratio <= TARGET_RATIO else 'missed'}"
    )


if __name__ == "__main__":
    in_a_fresh_process(warm_up)  # So that the compiler's memory is not counted.
    match sys.argv[1:]:
        case []:
            targets()
        case ["positions"]:
            positions()
        case ["qubic"]:
            qubic()
        case words:
            gravity(*words)
