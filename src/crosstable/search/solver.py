"""Values, lengths and best moves, all from one question: can this seat force a win in so many moves?"""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from crosstable.games.moves import Move
from crosstable.games.position import Position
from crosstable.search.engines import Prover
from crosstable.search.work import OutOfTimeError, Work, finish, give_up_after, race

Value = Literal["first", "second", "draw"]
VALUES: dict[int | None, Value] = {0: "first", 1: "second", None: "draw"}


@dataclass(frozen=True)
class Solution:
    """What was proven in the time allowed. Whatever was not is None.

    `value` is the result with best play. `win_in` counts both players' moves from here, when the winner
    hurries and the loser delays. `move` keeps the value; given time it also hurries or delays.
    """

    value: Value | None = None
    win_in: int | None = None
    move: Move | None = None


class Solver:
    """The solver of one game.

    Remembers what it proves, so later questions about the same game are quicker. For one thread.
    """

    def __init__(self, prover: Prover) -> None:
        self._prover = prover

    def solve(self, position: Position, seconds: float, moves: Sequence[Move] = ()) -> Solution:
        """Of equally good moves, prefers those early in `moves`, which reorders the legal ones."""
        deadline, moves = time.monotonic() + seconds, moves or position.legal_moves
        solution = Solution()
        with suppress(OutOfTimeError):
            winner = finish(self.winner(position), deadline)
            solution = Solution(VALUES[winner])
            solution = replace(solution, move=finish(self.keeper(position, winner, moves), deadline))
            if winner is not None:
                win_in = finish(self.win_in(position, winner), deadline)
                solution = replace(solution, win_in=win_in)
                move = finish(self._quickest_or_slowest(position, winner, win_in, moves), deadline)
                solution = replace(solution, move=move)
        return solution

    def wins(self, position: Position, seat: int, within: int | None = None) -> Work[bool]:
        if within is not None and within < 0:
            return False
        if position.outcome:
            return position.outcome.winner == seat
        answer = yield from self._prover.wins(position, seat, within)
        yield
        return answer

    def winner(self, position: Position) -> Work[int | None]:
        # A search to the end can lose itself on a large board and miss a short win, so one looks for those.
        thorough = self._winner_at_any_length(position)
        return race(thorough, self._winner_of_a_short_game(position), *[thorough] * 6)

    def win_in(self, position: Position, winner: int) -> Work[int]:
        within = 0
        while not (yield from self.wins(position, winner, within)):
            within += 1
        return within

    def keeper(self, position: Position, winner: int | None, moves: Sequence[Move]) -> Work[Move | None]:
        """One of the moves that keeps the position's value, which `winner` must be."""
        mover = position.to_move
        if winner == 1 - mover:
            return moves[0] if moves else None
        seat = mover if winner == mover else 1 - mover
        return (yield from _any_move(moves, lambda move: self.wins(position.play(move), seat), seat == mover))

    def _quickest_or_slowest(
        self, position: Position, winner: int, win_in: int, moves: Sequence[Move]
    ) -> Work[Move | None]:
        winning = winner == position.to_move
        within = win_in - 1 if winning else win_in - 2
        return _any_move(moves, lambda move: self.wins(position.play(move), winner, within), winning)

    def _winner_at_any_length(self, position: Position) -> Work[int | None]:
        for seat in (position.to_move, 1 - position.to_move):
            if (yield from self.wins(position, seat)):
                return seat
        return None

    def _winner_of_a_short_game(self, position: Position) -> Work[int | None]:
        for within in count(1):
            for seat in (0, 1):
                if (yield from self.wins(position, seat, within)):
                    return seat
            yield
        return None


def _any_move(moves: Sequence[Move], ask: Callable[[Move], Work[bool]], wanted: bool) -> Work[Move | None]:
    """A move with the wanted answer. One is usually in the table, so hard ones wait for a later round."""
    undecided, patience = list(moves), 1
    while undecided:
        for move in undecided[:]:
            answer = yield from race(ask(move), give_up_after(patience))
            if answer == wanted:
                return move
            if answer is not None:
                undecided.remove(move)
        patience *= 4
    return None
