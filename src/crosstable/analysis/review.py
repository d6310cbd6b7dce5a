"""Finds the move that lost a finished game."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from crosstable.games.game import Game
from crosstable.games.moves import Move
from crosstable.search import warm_up
from crosstable.search.engines import new_prover
from crosstable.search.solver import Solver, Value
from crosstable.search.work import OutOfTimeError, check_budget, finish


@dataclass(frozen=True)
class Mistake:
    """Move number `index` (from 0) lost for good. `better` would have kept the position's `value`.

    Both moves are in written form.
    """

    index: int
    seat: int
    played: str
    better: str
    value: Value


@dataclass(frozen=True)
class LostOpening:
    """The `opening` moves, drawn by lot, left the seat lost, and it never had another chance."""

    opening: int
    seat: int


def review(
    game: Game, moves: Sequence[Move], seconds: float = 2, *, opening: int = 0, megabytes: float = 64
) -> Mistake | LostOpening | None:
    """The loser's last move from a position that was not lost. Raises IllegalMoveError.

    Nobody chose the first `opening` moves, so none of those is a mistake.

    None if nobody lost on the board, if the loser was lost from the start, or if time ran out. The search
    goes backwards from the end, so it often succeeds in a game too large to solve from the start.
    """
    check_budget(seconds=seconds, megabytes=megabytes)
    positions = list(accumulate(moves, lambda position, move: position.play(move), initial=game.start()))
    outcome = positions[-1].outcome
    if outcome is None or outcome.winner is None:
        return None
    warm_up(game)
    deadline, solver = time.monotonic() + seconds, Solver(new_prover(game, megabytes))
    loser = 1 - outcome.winner
    with suppress(OutOfTimeError):
        for index in reversed(range(opening, len(moves))):
            position = positions[index]
            # The winner's moves need no search: one that reaches a won position was made from a won position.
            if position.to_move == loser and finish(solver.winner(position), deadline) != outcome.winner:
                held = solver.solve(position, deadline - time.monotonic())
                if held.value is None or held.move is None:
                    return None
                return Mistake(index, loser, str(position.check(moves[index])), str(held.move), held.value)
        if opening:
            return LostOpening(opening, loser)
    return None
