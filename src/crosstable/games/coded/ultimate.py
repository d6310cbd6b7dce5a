"""Ultimate tic-tac-toe: nine small boards that are the cells of a large one."""

from operator import itemgetter
from typing import Self

from crosstable.games.board import BLOCKED, EMPTY, Board, Line
from crosstable.games.game import Game
from crosstable.games.outcome import Outcome
from crosstable.games.position import MARKS, Position, Region

CLASSIC = Board()
# The cells of each small board, by spot.
BOARDS = tuple(
    tuple((board // 3 * 3 + spot // 3) * 9 + board % 3 * 3 + spot % 3 for spot in range(9))
    for board in range(9)
)
SYMBOLS = tuple(itemgetter(*cells) for cells in BOARDS)
PLACES = {cell: (board, spot) for board, cells in enumerate(BOARDS) for spot, cell in enumerate(cells)}


class UltimatePosition(Position):
    # The large board, one character a small one: its owner's mark, EMPTY if open, BLOCKED if drawn.
    owners: str = EMPTY * 9
    confined_to: int | None = None

    def moves(self) -> list[int]:
        cells = self.cells
        if self.confined_to is not None:
            return [cell for cell in BOARDS[self.confined_to] if cells[cell] == EMPTY]
        boards = (board for board, owner in zip(BOARDS, self.owners, strict=True) if owner == EMPTY)
        return sorted([cell for board in boards for cell in board if cells[cell] == EMPTY])

    def after(self, move: int) -> Self:
        board, spot = PLACES[move]
        mark, owners = MARKS[self.to_move], self.owners
        cells = f"{self.cells[:move]}{mark}{self.cells[move + 1 :]}"
        small = SYMBOLS[board](cells)
        is_won = small.count(mark) >= 3 and CLASSIC.completed_line(small, spot)
        if is_won or EMPTY not in small:
            owners = owners[:board] + (mark if is_won else BLOCKED) + owners[board + 1 :]
        sent_to = spot if owners[spot] == EMPTY else None
        return self.replace(
            cells=cells, to_move=1 - self.to_move, last_cell=move, owners=owners, confined_to=sent_to
        )

    def judge(self, mover: int) -> Outcome | None:
        board = PLACES[self.last_cell][0]
        line = CLASSIC.completed_line(self.owners, board) if self.owners[board] in MARKS else None
        return Outcome(mover, "line", _centres(line)) if line else None

    def regions(self) -> list[Region]:
        owners = (owner if owner in MARKS else None for owner in self.owners)
        return [Region(cells, owner) for cells, owner in zip(BOARDS, owners, strict=True)]


def _centres(boards: Line) -> Line:
    return tuple(BOARDS[board][4] for board in boards)


game = Game(
    "ultimate",
    UltimatePosition,
    size=(9, 9),
    rules="Nine small boards make up one large board. Three in a line on a small board win it, and three "
    "small boards in a line win the game. The spot that you take within a small board sends your opponent "
    "to the small board in that same spot of the large one. A board that is won or full is closed: a "
    "player sent there may play in any open board. If all nine close without a line, the game is a draw.",
)
