"""Exact solutions and strong moves for any board game. Safe to call from several threads at once."""

import time
from functools import cache
from math import inf
from random import Random

from crosstable.errors import CrosstableError
from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.games.registry import load_game
from crosstable.search.engines import is_compiled, new_prover, new_tree
from crosstable.search.solver import Solution, Solver
from crosstable.search.work import check_budget, timed_slices

__all__ = ["Solution", "best_move", "solve", "warm_up"]

_DEFAULT_SIMULATIONS = 10_000
_MOST_SIMULATIONS = 2**31 - 1


def solve(position: Position, *, seconds: float = 10, megabytes: float = 256) -> Solution:
    """Prove as much about the position as the time and memory allow."""
    check_budget(seconds=seconds, megabytes=megabytes)
    _prepare(position)
    deadline = time.monotonic() + seconds
    solver = Solver(new_prover(position.game, megabytes))
    return solver.solve(position, deadline - time.monotonic())


def best_move(
    position: Position,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    megabytes: float = 32,
) -> Move:
    """A strong move by Monte Carlo tree search, which stops at whichever limit comes first.

    With neither limit it runs 10,000 simulations. With a seed, and unless time runs out, it repeats itself.
    """
    limits = {"simulations": simulations, "seconds": seconds}
    check_budget(megabytes=megabytes, **{name: limit for name, limit in limits.items() if limit is not None})
    _prepare(position)
    if position.outcome:
        raise CrosstableError("The game is over, so there is no move to find.")
    deadline = time.monotonic() + (seconds or inf)
    left = limit = min(simulations or (inf if seconds else _DEFAULT_SIMULATIONS), _MOST_SIMULATIONS)
    tree = new_tree(position, int(Random(seed).random() * 2**53), megabytes)
    for size in timed_slices(deadline):
        tree.grow(max(1, int(min(size, left))))
        if (left := limit - tree.simulations) <= 0 or tree.decided:
            break
    return tree.best_move()


def warm_up(game: Game | None = None) -> None:
    """Compile the kernels, or load them from Numba's cache, so that no later search waits for that.

    Given a game, does only what that game needs.
    """
    if game is None or is_compiled(game):
        _load_kernels()


@cache
def _load_kernels() -> None:
    start = load_game("classic").start()
    new_tree(start, 0, 1).grow(1)
    Solver(new_prover(start.game, 1)).solve(start, 1)


def _prepare(position: object) -> None:
    if not isinstance(position, Position):
        raise CrosstableError(f"A search needs a Position, such as game.start(), not {position!r:.40}.")
    warm_up(position.game)
