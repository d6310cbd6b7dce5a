"""Exact solutions and strong moves for any board game, and strong moves for `State` games.

Safe to call from several threads at once.
"""

import time
from math import inf
from random import Random

from crosstable.errors import CrosstableError
from crosstable.games.base import BaseGame
from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.games.registry import board_game
from crosstable.games.state.state import State
from crosstable.search.engines import grown, is_compiled, new_prover, new_tree
from crosstable.search.solver import Solution, Solver
from crosstable.search.work import check_budget

__all__ = ["Solution", "best_move", "solve", "warm_up"]

_DEFAULT_SIMULATIONS = 10_000
_MOST_SIMULATIONS = 2**31 - 1


def solve(position: Position, *, seconds: float = 10, megabytes: float = 256) -> Solution:
    """Prove as much about the position as the time and memory allow."""
    check_budget(seconds=seconds, megabytes=megabytes)
    _prepare(position)
    deadline = time.monotonic() + seconds
    solver = Solver(new_prover(board_game(position.game), megabytes))
    return solver.solve(position, deadline - time.monotonic())


def best_move(
    position: Position | State,
    *,
    simulations: int | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    megabytes: float = 32,
    seat: int | None = None,
) -> Move:
    """A strong move by Monte Carlo tree search, which stops at whichever limit comes first.

    With neither limit it runs 10,000 simulations. With a seed, and unless time runs out, it repeats itself.
    Where several seats of a `State` move at once, `seat` says whose move is wanted.
    """
    limits = {"simulations": simulations, "seconds": seconds}
    check_budget(megabytes=megabytes, **{name: limit for name, limit in limits.items() if limit is not None})
    if not isinstance(position, State):
        _prepare(position)
    if position.outcome:
        raise CrosstableError("The game is over, so there is no move to find.")
    deadline = time.monotonic() + (seconds or inf)
    limit = min(simulations or (inf if seconds else _DEFAULT_SIMULATIONS), _MOST_SIMULATIONS)
    return grown(new_tree(position, int(Random(seed).random() * 2**53), megabytes, seat), limit, deadline)


def warm_up(game: BaseGame | None = None) -> None:
    """Compile the kernels, or load them from Numba's cache, so that no later search waits for that.

    Given a game, does only what that game needs.
    """
    if game is None or is_compiled(game):
        from crosstable.search.compiled.loading import kernels

        kernels.load(game)


def _prepare(position: object) -> None:
    if isinstance(position, State):
        raise CrosstableError(f"Only a board game can be solved; for {position.game.name}, use best_move.")
    if not isinstance(position, Position):
        raise CrosstableError(f"A search needs a Position, such as game.start(), not {position!r:.40}.")
    warm_up(position.game)
