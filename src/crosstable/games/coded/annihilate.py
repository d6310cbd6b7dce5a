"""George Heineman's Annihilate."""

from crosstable.games.board import EMPTY
from crosstable.games.game import Game
from crosstable.games.position import Position


class AnnihilatePosition(Position):
    def moves(self) -> list[int]:
        return [cell for cell, symbol in enumerate(self.cells) if symbol == EMPTY or self._can_capture(cell)]

    def _can_capture(self, cell: int) -> bool:
        if self.cells[cell] == self.mark or EMPTY not in self.cells:  # A full board ends the game.
            return False
        return [self.cells[other] for other in self.game.board.touching[cell]].count(self.mark) >= 2


game = Game(
    "annihilate",
    AnnihilatePosition,
    max_moves=16,
    rules="Place your mark on an empty cell, or capture: an opponent's mark that touches at least two of "
    "yours, by a side or a corner, may be replaced with your own. Three in a line win. A full board "
    "without a line is a draw, and so is a game that is undecided after move 16.",
)
