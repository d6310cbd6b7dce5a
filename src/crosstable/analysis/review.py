"""Finds the move that lost a finished game."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from crosstable.errors import IllegalMoveError
from crosstable.games.base import BaseGame
from crosstable.games.game import Game
from crosstable.games.grid.engine import has_few_positions
from crosstable.games.moves import Move
from crosstable.games.position import positions_from
from crosstable.games.registry import find_game
from crosstable.referee.record import Record
from crosstable.search import warm_up
from crosstable.search.engines import is_ready, new_prover
from crosstable.search.solver import Solver, Value
from crosstable.search.work import OutOfTimeError, check_budget, finish

# A small game is solved in a moment. This only keeps a busy machine from leaving its losing move unmarked.
_SMALL_GAME_SECONDS = 30


@dataclass(frozen=True)
class Mistake:
    """The move that lost a game.

    Move number `index` (from 0) lost for good. `better` would have kept the position's `value`.

    Both moves are in written form.
    """

    index: int
    seat: int
    played: str
    better: str
    value: Value

    def describe(self, names: Sequence[str]) -> str:
        return (
            f"{names[self.seat]} lost the game with move {self.index + 1}, by playing {self.played}. "
            f"Playing {self.better} would have held."
        )


@dataclass(frozen=True)
class LostOpening:
    """A game that was lost before its loser had a choice.

    The `opening` moves, drawn by lot, left the seat lost, and it never had another chance.
    """

    opening: int
    seat: int

    def describe(self, names: Sequence[str]) -> str:
        return f"The opening that was drawn by lot was already lost for {names[self.seat]}."


def review_record(record: Record, game: BaseGame | None) -> Mistake | LostOpening | None:
    """As `review`. `game` is a coded one that is not installed. None too without a board or its code."""
    found = (game and game.matching(record.game)) or find_game(record.game)
    if not isinstance(found, Game) or found.kind != Game.kind:
        return None
    with suppress(IllegalMoveError):  # The rules have changed since, or the record was edited.
        return review(found, record.moves, opening=record.started.opening)
    return None


def _is_small(game: Game) -> bool:
    """Solved before Numba could load."""
    return has_few_positions(game) and game.max_moves is None


def ready_solver(game: Game, megabytes: float, *, wait: bool = True) -> Solver:
    """With any compiling done, so that none of a search's time goes on it, or else a plain one."""
    plain = _is_small(game) or not (wait or is_ready(game))
    if not plain:
        warm_up(game)
    return Solver(new_prover(game, megabytes, plain=plain))


def review(
    game: Game, moves: Sequence[Move], seconds: float = 2, *, opening: int = 0, megabytes: float = 64
) -> Mistake | LostOpening | None:
    """The loser's last move from a position that was not lost. Raises IllegalMoveError.

    Nobody chose the first `opening` moves, so none of those is a mistake.

    None if nobody lost on the board, if the loser was lost from the start, or if time ran out. The search
    goes backwards from the end, so it often succeeds in a game too large to solve from the start.
    A declared game with as few positions as tic-tac-toe is given the time that it needs.
    """
    check_budget(seconds=seconds, megabytes=megabytes)
    positions = positions_from(game.start(), moves)
    outcome = positions[-1].outcome
    if outcome is None or outcome.winner is None:
        return None
    solver = ready_solver(game, megabytes)
    deadline = time.monotonic() + (max(seconds, _SMALL_GAME_SECONDS) if _is_small(game) else seconds)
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
