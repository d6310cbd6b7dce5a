"""Finding completed lines with one addition, however many lines pass through a cell."""

from collections.abc import Callable
from itertools import takewhile

from crosstable.games.board import EMPTY, Board, Line
from crosstable.games.outcome import Outcome


class LineCounts:
    """The tables for counting a player's marks on every line at once, in one integer.

    Each line has a field of bits there, which starts so high that the line's last mark sets its top bit.
    """

    def __init__(self, board: Board, start: str, drops: bool, ending: Callable[[int, Line], Outcome]) -> None:
        width = max(map(len, board.lines), default=0).bit_length() + 1
        top = 1 << (width - 1)
        # Of several lines that one move completes, the first has the highest bit.
        shifts = {line: n * width for n, line in enumerate(reversed(board.lines))}
        steps = [sum(1 << shifts[line] for line in lines) for lines in board.lines_through]
        zero = sum((top - len(line)) << shift for line, shift in shifts.items())
        self.at_start = [zero + sum(steps[n] for n in board.cells if start[n] == mark) for mark in "xo"]
        self.top_bits = sum(top << shift for shift in shifts.values())
        # By the bit length of a line's top bit, and then by the seat that has completed it.
        self.endings = {shift + width: (ending(0, line), ending(1, line)) for line, shift in shifts.items()}
        # By move, the cells that it fills in turn. With each are the cells before and after it, what it adds
        # to the counts, and whether it is the last.
        self.targets = []
        for column in board.column_cells if drops else zip(board.cells):
            downwards = list(takewhile(lambda cell: start[cell] == EMPTY, column))
            self.targets.append(
                [(n, slice(n), slice(n + 1, None), steps[n], n == column[0]) for n in downwards[::-1]]
            )
