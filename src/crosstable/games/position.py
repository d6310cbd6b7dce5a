"""A position of a board game. It plays classic rules until a subclass states a difference."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from itertools import accumulate
from typing import Any, Self

from crosstable.games.board import EMPTY, Line
from crosstable.games.board_game import BoardGame
from crosstable.games.immutable import Immutable
from crosstable.games.moves import NO_CELL, Move, choose_move, split_move
from crosstable.games.outcome import Outcome, check_outcome

MARKS = "xo"
_MOVE_TYPES = (int, str)
# Most written moves are a cell's number, and need no parsing.
_CELLS = {str(cell): cell for cell in range(512)}


@dataclass(frozen=True)
class Region:
    """A rectangle of cells that pages outline, with its owner's mark drawn large over it."""

    cells: Line
    mark: str | None = None


class Position(Immutable):
    """One position of a board game.

    Immutable and hashable. Two positions are equal when their futures are.

    To code a variation, subclass this and override any of `moves`, `after`, `judge` and `judge_stuck`.
    Each annotated attribute of the subclass becomes part of the position: give it an immutable default.
    A default for `cells` is the starting position.
    """

    game: BoardGame
    cells: str
    to_move: int = 0
    moves_left: int | None = None
    last_cell: int = field(default=NO_CELL, compare=False)
    legal_moves: tuple[Move, ...] = field(default=(), compare=False)
    outcome: Outcome | None = field(default=None, compare=False)

    def play(self, move: Move) -> Self:
        """The position after the move, given as an int or in written form. Raises IllegalMoveError."""
        if type(move) not in _MOVE_TYPES or move not in self.legal_moves:
            move = self.check(move)
        moves_left = None if self.moves_left is None else self.moves_left - 1
        position = self.after(move).replace(moves_left=moves_left)
        return position._settle(position.judge(self.to_move))

    def check(self, move: object) -> Move:
        """The move as `legal_moves` lists it. Raises IllegalMoveError, saying what is wrong."""
        if type(move) is str and move in _CELLS and _CELLS[move] in self.legal_moves:
            return _CELLS[move]
        return choose_move(move, self.legal_moves)

    @property
    def key(self) -> str:
        """A string that is the same for equal positions, in every process and release."""
        state = (getattr(self, each.name) for each in fields(self)[2:] if each.compare)
        return " ".join([self.game.key, self.cells, *(_stable(value) for value in state)])

    def __str__(self) -> str:
        return self.cells

    def __repr__(self) -> str:
        return f"<Position {self.key}>"

    def _repr_svg_(self) -> str:
        """Jupyter shows this."""
        from crosstable.games.svg import to_svg

        return to_svg(self.game, view_of(self), self.to_move, self.outcome)

    # What a variation may override

    def moves(self) -> Iterable[Move]:
        """The mover's choices, in ascending order. Asked only while the game goes on."""
        return self.empty_cells()

    def after(self, move: Any) -> Self:
        """The board after a legal move, not yet judged. This one places, slides, puts a key or passes."""
        if type(move) is int:
            return self.put(move, self.mark)
        cell, target, symbol = split_move(move)
        if cell == NO_CELL:
            return self.replace(to_move=1 - self.to_move, last_cell=NO_CELL)
        if target is None:
            return self.put(cell, symbol or self.mark)
        return self.put(cell, EMPTY, to_move=self.to_move).put(target, self.cells[cell])

    def judge(self, mover: int) -> Outcome | None:
        """How the move that `mover` has just made ends the game, if it does."""
        line = self.completed_line()
        return Outcome(mover, "line", line) if line else None

    def judge_stuck(self) -> Outcome:
        """The ending when the player to move has no move."""
        return Outcome(None, "stuck" if EMPTY in self.cells else "full_board")

    def regions(self) -> Iterable[Region]:
        return ()

    def scores(self) -> tuple[int, ...]:
        """Points to show beside the players' names."""
        return ()

    def faded_cells(self) -> Iterable[int]:
        """Cells whose marks pages draw faintly."""
        return ()

    # What a variation builds with

    @property
    def mark(self) -> str:
        """The mover's own mark."""
        return MARKS[self.to_move]

    def empty_cells(self) -> list[int]:
        return [cell for cell, symbol in enumerate(self.cells) if symbol == EMPTY]

    def symbols(self, cells: Iterable[int]) -> str:
        """What the cells hold, in their order."""
        return "".join([self.cells[cell] for cell in cells])

    def put(self, cell: int, symbol: str, **changes: Any) -> Self:
        """A copy with the symbol in the cell and the other player to move, then any other changes."""
        cells = self.cells[:cell] + symbol + self.cells[cell + 1 :]
        return self.replace(**{"cells": cells, "to_move": 1 - self.to_move, "last_cell": cell, **changes})

    def completed_line(self) -> Line | None:
        """A line through the cell just filled whose cells all hold its symbol."""
        return self.game.board.completed_line(self.cells, self.last_cell) if self.last_cell >= 0 else None

    def _more_to_show(self) -> dict[str, Any]:
        return {}

    def _settle(self, outcome: Outcome | None) -> Self:
        """Fill in the outcome and the legal moves of a position that nobody else holds yet."""
        legal_moves: tuple[Move, ...] = ()
        if outcome is None and self.moves_left == 0:
            outcome = Outcome(None, "move_limit")
        if outcome is None and not (legal_moves := tuple(self.moves())):
            outcome = self.judge_stuck()
        if not legal_moves:
            check_outcome(outcome, 2)
        state = self.__dict__
        state["outcome"], state["legal_moves"] = outcome, legal_moves
        return self


def view_of(position: Position) -> dict[str, Any]:
    """The position as plain data, which is enough to draw it."""
    return {
        "state": position.cells,
        "legal_moves": list(map(str, position.legal_moves)),
        "last_cell": position.last_cell if position.last_cell >= 0 else None,
        "moves_left": position.moves_left,
        "scores": position.scores(),
        "faded": list(position.faded_cells()),
        "regions": [vars(region) for region in position.regions()],
        **position._more_to_show(),
    }


def _stable(value: object) -> str:
    if isinstance(value, frozenset):  # A set's own order differs between processes.
        return "{" + ",".join(sorted(map(_stable, value))) + "}"
    if isinstance(value, tuple):
        return "(" + ",".join(map(_stable, value)) + ")"
    return "-" if value is None else repr(value)


def positions_from(start: Position, moves: Iterable[Move]) -> list[Position]:
    """The start, and the position after each move. Raises IllegalMoveError."""
    return list(accumulate(moves, lambda position, move: position.play(move), initial=start))
