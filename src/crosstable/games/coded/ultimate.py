"""Ultimate tic-tac-toe: nine small boards that are the cells of a large one."""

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
PLACES = {cell: (board, spot) for board, cells in enumerate(BOARDS) for spot, cell in enumerate(cells)}


class UltimatePosition(Position):
    # The large board, one character a small one: its owner's mark, EMPTY if open, BLOCKED if drawn.
    owners: str = EMPTY * 9
    confined_to: int | None = None

    def moves(self) -> list[int]:
        if self.confined_to is not None:
            return [cell for cell in BOARDS[self.confined_to] if self.cells[cell] == EMPTY]
        return [cell for cell in self.empty_cells() if self.owners[PLACES[cell][0]] == EMPTY]

    def after(self, move: int) -> Self:
        board, spot = PLACES[move]
        position = super().after(move)
        small = position.symbols(BOARDS[board])
        owner = self.mark if CLASSIC.completed_line(small, spot) else EMPTY if EMPTY in small else BLOCKED
        owners = self.owners[:board] + owner + self.owners[board + 1 :]
        return position.replace(owners=owners, confined_to=spot if owners[spot] == EMPTY else None)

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
