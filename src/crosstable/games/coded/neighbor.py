"""George Heineman's Neighbor."""

from typing import Self

from crosstable.games.board import EMPTY
from crosstable.games.game import Game
from crosstable.games.position import Position


class NeighborPosition(Position):
    movers_last: int | None = None
    others_last: int | None = None

    def moves(self) -> list[int]:
        touching = () if self.movers_last is None else self.game.board.touching[self.movers_last]
        return [cell for cell in touching if self.cells[cell] == EMPTY] or self.empty_cells()

    def after(self, move: int) -> Self:
        return self.put(move, self.mark, movers_last=self.others_last, others_last=move)


game = Game(
    "neighbor",
    NeighborPosition,
    rules="Place your mark on an empty cell that touches your own previous one, by a side or a corner. "
    "On your first move, or when no such cell is left, any empty cell will do. Three in a line win, and "
    "a full board without a line is a draw.",
)
